"""MATRES (Ning, Wu and Roth 2018): how the starts of verbs compare, in TempEval-3's test texts."""

from collections import defaultdict
from pathlib import Path

from propter.corpora.examples import Example, Probe
from propter.corpora.timeml import read_timeml

ORDERS = {"BEFORE": "before", "AFTER": "after", "EQUAL": "simultaneous", "VAGUE": ""}


def read_matres(data: Path) -> list[Example]:
    folder = data / "tempeval3" / "test"
    rows = defaultdict(list)
    for line in (folder / "platinum.txt").read_text("utf-8").splitlines():
        name, _, _, first, second, order = line.split("\t")
        rows[name].append((ORDERS[order], f"ei{first}", f"ei{second}"))
    examples = []
    for name, pairs in rows.items():
        document, events = read_timeml(folder / "tml" / f"{name}.tml")
        probes = [Probe("order", order, events[one], events[other]) for order, one, other in pairs]
        examples.append(Example(document, probes=probes))
    return examples
