"""Passages that tempt a false cause, by kind. They are model-written, and never trained on."""

from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from propter import api
from propter.corpora.explained import json_lines
from propter.corpora.overlap import RIGHT, token_f1
from propter.errors import PropterError
from propter.evaluation.measures import Figures, share
from propter.neural.runtime import Runtime
from propter.reasoners.replies import Reply

TRAPS = Path("labels/checks/traps.jsonl")

Trap = dict[str, Any]


def replies_to_traps(split: str, runtime: Runtime) -> list[tuple[Trap, Reply]]:
    if not TRAPS.exists():
        raise PropterError(f"This suite reads {TRAPS}: run it in a checkout of Propter.")
    traps = [trap for trap in json_lines(TRAPS) if trap["split"] == split]
    with TemporaryDirectory() as scratch, api.temporary(model=runtime.folder) as store:
        for number, trap in enumerate(traps):
            Path(scratch, f"{number}.txt").write_text(trap["text"], "utf-8")
        store.ingest(scratch)
        return [(trap, store.why(trap["question"], str(at))) for at, trap in enumerate(traps)]


def is_among(text: str, references: list[str]) -> bool:
    return any(token_f1(text, each) >= RIGHT for each in references)


def is_fooled(trap: Trap, reply: Reply) -> bool:
    """Any answer counts, not only the first; where there is no cause, every answer is false."""
    causes = [answer.cause.text for answer in reply.answers]
    wrong = [cause for cause in causes if not is_among(cause, trap["right"])]
    return any(not trap["right"] or is_among(cause, trap["false"]) for cause in wrong)


def false_causes(_data: Path, split: str, runtime: Runtime) -> Figures:
    marks: dict[str, list[bool]] = defaultdict(list)
    for trap, reply in replies_to_traps(split, runtime):
        best = reply.answers[0] if reply.answers else None
        if trap["right"]:
            marks["right"].append(best is not None and is_among(best.cause.text, trap["right"]))
        if "claimant" not in trap:
            marks["no false cause"].append(not is_fooled(trap, reply))
            marks[f"no false cause, {trap['kind']}"].append(not is_fooled(trap, reply))
        elif best:
            who = best.claimed_by
            marks["claimant shown"].append(bool(who and token_f1(who.text, trap["claimant"])))
    return {measure: share(values) for measure, values in sorted(marks.items())}
