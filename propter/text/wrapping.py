"""Tells a hard wrap from a line end that the writer meant."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import Protocol, TypeVar

from propter.text import cues

USUAL_WIDTHS = range(30, 133)  # in characters, at which people and programs wrap text
_FULL = 0.75  # of the width: people wrap by eye, and proportional fonts vary
_FIRST_NUMBER = re.compile(r"\(?[1aAi][.)]")


class HasText(Protocol):
    @property
    def text(self) -> str: ...


AnyLine = TypeVar("AnyLine", bound=HasText)


def blocks_of(run: list[AnyLine]) -> Iterator[list[AnyLine]]:
    """The lines of each block in `run`, a stretch of lines with no gap between them."""
    wrapping = _Wrapping([line.text for line in run])
    block = run[:1]
    for previous, line in pairwise(run):
        opens = _opens_block(block[0].text, previous.text, line.text)
        if opens or not wrapping.joins(previous.text, line.text):
            yield block
            block = []
        block.append(line)
    yield block


def _opens_block(first: str, previous: str, line: str) -> bool:
    if cues.marker_length(line):
        # "... at gate\n12. Then" is a wrap; a list opens after a pause, or with its first number.
        in_list = cues.marker_length(first) or cues.ends_sentence(previous)
        return bool(in_list or cues.bullet_length(line) or _FIRST_NUMBER.match(line))
    return cues.starts_entry(previous, line)


class _Wrapping:
    """A line is wrapped if the next word would not have fitted on it."""

    def __init__(self, lines: list[str]) -> None:
        wrapped = [len(one) for one, other in pairwise(lines) if cues.runs_on(one, other)]
        self.is_evident = len(wrapped) > len(lines) / 8
        self.width = round(median(wrapped)) if self.is_evident else max(map(len, lines))
        self.is_plausible = self.width in USUAL_WIDTHS and any(map(cues.ends_sentence, lines))

    def joins(self, previous: str, line: str) -> bool:
        if cues.runs_on(previous, line):
            return True
        is_full = len(previous) + 1 + len(line.split(maxsplit=1)[0]) >= _FULL * self.width
        if self.is_evident:
            return is_full
        return is_full and self.is_plausible and not cues.ends_sentence(previous)
