"""Our model-labelled order of events, in news and reports.

A chronology lists the verbs of a passage by when their events begin, as groups that begin together.
It leaves out those that cannot be ordered. Offsets are into a file under `data`.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from propter.corpora.examples import Example, Probe
from propter.corpora.explained import aligner, as_read, json_lines
from propter.text.document import Document, Span

SENTENCE_END = re.compile(r"(?<!\b[A-Za-z])[.!?][”\"’)]*\s+(?=[“\"‘(]?\s?[A-Z\d])")
HELD_OUT = 10  # one file in so many is "dev"


def read_chronologies(data: Path, labels: Path, split: str) -> list[Example]:
    """`labels` is the folder of all our labels. Pairs are in one sentence or in two neighbours."""
    examples = []
    for number, record in enumerate(json_lines(labels / "order" / "chronologies.jsonl")):
        if (number % HELD_OUT == HELD_OUT - 1) != (split == "dev"):
            continue
        original = (data / record["file"]).read_bytes().decode()[slice(*record["range"])]
        example = Example(as_read(record["file"], original))
        move = aligner(original, example.document.text)
        for chronology in record["chronologies"]:
            ranks = {
                span: rank
                for rank, group in enumerate(chronology)
                for verb in group
                if (span := move(*verb))
            }
            example.probes += near_pairs(example.document, ranks)
        examples.append(example)
    return examples


def near_pairs(document: Document, ranks: dict[Span, int]) -> Iterator[Probe]:
    starts = sorted(
        {block.span.start for block in document.blocks}
        | {end.end() for end in SENTENCE_END.finditer(document.text)}
    )
    for first, second in combinations(sorted(ranks), 2):
        if bisect_right(starts, second.start) - bisect_right(starts, first.start) <= 1:
            gap = ranks[second] - ranks[first]
            order = "before" if gap > 0 else "after" if gap < 0 else "simultaneous"
            yield Probe("order", order, first, second)
