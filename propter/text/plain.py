"""Plain text: blocks and lines are found, and every character stays where it is."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from propter.text import cues
from propter.text.characters import clean, one_line, unify_line_ends
from propter.text.document import Block, Document, Mark, Span

_RULE = re.compile(r"([-=*_~#])(?: ?\1){2,}+")
_HEADING_MARKS = re.compile(r"(#{1,6}) +|(={1,6}) +(?=.*=$)")
_USUAL_WIDTHS = range(30, 133)  # at which people and programs wrap text
_FULL = 0.75  # of the width: people wrap by eye, and proportional fonts vary
_HEADING_WORDS = 14


class _Line(NamedTuple):
    start: int
    text: str  # without the space around it

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def read_plain(name: str, text: str) -> Document:
    """`text` as a document. Text that is clean (LF, NFC, no control characters) is unchanged."""
    text = clean(unify_line_ends(text.removeprefix("\ufeff")))
    document = Document(name, text)
    lines = []
    offset = 0
    for number, line in enumerate(text.split("\n"), 1):
        document.lines.append(Mark(offset, number))
        lines.append(_Line(offset + len(line) - len(line.lstrip()), line.strip()))
        offset += len(line) + 1
    document.blocks = [_block(group) for run in _runs(lines) for group in _groups(run)]
    if len(document.blocks) > 1 and document.blocks[0].kind == "heading":
        document.title = one_line(document[document.blocks[0].span])
    elif len(document.blocks) == 1 and document.blocks[0].kind == "heading":
        document.blocks = [Block("paragraph", document.blocks[0].span)]
    return document


def _runs(lines: list[_Line]) -> Iterator[list[_Line]]:
    """The stretches between blank lines and rules."""
    run: list[_Line] = []
    for line in [*lines, _Line(0, "")]:
        if line.text and not _RULE.fullmatch(line.text):
            run.append(line)
        elif run:
            yield run
            run = []


def _groups(run: list[_Line]) -> Iterator[list[_Line]]:
    """The lines of each block of `run`."""
    wrapping = _Wrapping([line.text for line in run])
    group = run[:1]
    for previous, line in pairwise(run):
        if _opens_block(group[0].text, previous.text, line.text) or not wrapping.joins(
            previous.text, line.text
        ):
            yield group
            group = []
        group.append(line)
    yield group


def _opens_block(first: str, previous: str, line: str) -> bool:
    if _HEADING_MARKS.match(previous) or _HEADING_MARKS.match(line):
        return True
    if cues.marker_length(line):
        # "... at gate\n12. Then" is a wrap; a list opens after a pause, or with its first number.
        in_list = cues.marker_length(first) or cues.ends_sentence(previous)
        return bool(in_list or cues.bullet_length(line) or re.match(r"\(?[1aAi][.)]", line))
    return cues.starts_entry(previous, line)


class _Wrapping:
    """Tells a hard wrap from a line end that the writer meant, within one run of lines."""

    def __init__(self, lines: list[str]) -> None:
        wrapped = [len(one) for one, other in pairwise(lines) if cues.runs_on(one, other)]
        self.is_evident = len(wrapped) > len(lines) / 8
        self.width = median(wrapped) if self.is_evident else max(map(len, lines))
        self.is_plausible = self.width in _USUAL_WIDTHS and any(map(cues.ends_sentence, lines))

    def joins(self, previous: str, line: str) -> bool:
        if cues.runs_on(previous, line):
            return True
        is_full = len(previous) + 1 + len(line.split(maxsplit=1)[0]) >= _FULL * self.width
        if self.is_evident:
            return is_full
        return is_full and self.is_plausible and not cues.ends_sentence(previous)


def _block(lines: list[_Line]) -> Block:
    first, end = lines[0], lines[-1].end
    if marks := _HEADING_MARKS.match(first.text):
        words = first.text[marks.end() :].rstrip("= ")
        if words:
            start = first.start + marks.end()
            return Block("heading", Span(start, start + len(words)), len(marks[1] or marks[2]))
    if marker := cues.marker_length(first.text):
        return Block("item", Span(first.start + marker, end))
    if len(lines) == 1 and _reads_as_heading(first.text):
        return Block("heading", Span(first.start, end), 1)
    return Block("paragraph", Span(first.start, end))


def _reads_as_heading(line: str) -> bool:
    is_short = len(line.split(maxsplit=_HEADING_WORDS)) <= _HEADING_WORDS
    return is_short and line[0].isupper() and not (cues.ends_sentence(line) or line[-1] in ',;”"')
