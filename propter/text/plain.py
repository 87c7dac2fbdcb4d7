"""Plain text: blocks and lines are found, and every character stays where it is."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from propter.text import cues
from propter.text.characters import clean, one_line, unify_line_ends
from propter.text.document import Block, Document, Mark, Span
from propter.text.wrapping import blocks_of

_RULE = re.compile(r"([-=*_~#])(?: ?\1){2,}+")
_HEADING_MARKS = re.compile(r"(#{1,6}) ++|(={1,6}) ++(?=.*=$)")
_HEADING_WORDS = 14


class _Line(NamedTuple):
    start: int
    text: str  # without the space around it

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def read_plain(name: str, text: str) -> Document:
    """`text` as a document. Text that is clean (LF, NFC, no control characters) is unchanged."""
    return laid_out(name, clean(unify_line_ends(text.removeprefix("\ufeff"))))


def laid_out(name: str, text: str) -> Document:
    """`text` exactly as it is, as offsets into it must hold, with its blocks and lines."""
    document = Document(name, text)
    lines = []
    offset = 0
    for number, line in enumerate(text.split("\n"), 1):
        document.lines.append(Mark(offset, number))
        lines.append(_Line(offset + len(line) - len(line.lstrip()), line.strip()))
        offset += len(line) + 1
    document.blocks = [_block(group) for run in _runs(lines) for group in blocks_of(run)]
    if len(document.blocks) > 1 and document.blocks[0].kind == "heading":
        document.title = one_line(document[document.blocks[0].span])
    elif len(document.blocks) == 1 and document.blocks[0].kind == "heading":
        document.blocks = [Block("paragraph", document.blocks[0].span)]
    return document


def _runs(lines: list[_Line]) -> Iterator[list[_Line]]:
    """The stretches between blank lines, rules and marked headings."""
    for kind, run in groupby(lines, _kind_of):
        if kind == "heading":
            yield from ([line] for line in run)
        elif kind == "text":
            yield list(run)


def _kind_of(line: _Line) -> str:
    if not line.text or _RULE.fullmatch(line.text):
        return "blank"
    return "heading" if _HEADING_MARKS.match(line.text) else "text"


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
