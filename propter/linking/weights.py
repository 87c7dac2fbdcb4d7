"""What each piece of evidence adds to a candidate's log-odds against "none of them".

`propter.fitting.linking` writes the file.
"""

import json
from pathlib import Path

Evidence = dict[str, float]

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: Evidence = json.loads(WEIGHTS_FILE.read_bytes())


def score(evidence: Evidence) -> float:
    return sum(WEIGHTS[name] * value for name, value in evidence.items())
