"""The entries of a log: a time that opens a line, a heading or a row, and what is said under it."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from propter.text.document import Block, Document, Span

LONGEST_LEAD = 16
_LEAD = re.compile(r"[\s*>|\[(~≈•–—-]*(?:(?:ca\.|approx\.?|around|about)\s)?", re.I)
_SEPARATOR = re.compile(r"[ \t~*]*(?P<mark>[\])]*[ \t]*[:|–—-]+(?!\d)|[\])])?[ \t]*")
# What may follow a stamp and is still part of it: an end, or the same time in another zone.
_REST = re.compile(
    r"(?:\s?(?:[–—/-]|to)\s?\d\d?:\d\d(?:\s?[AaPp][Mm])?(?: [A-Z]{1,3}T| UTC)?"
    r"| \(\d\d?:\d\d[^()\n]{0,16}\))?"
)
_GOES_ON = re.compile(r"[.,;]|(?:to|until|and) (?:\d|[A-Z][a-z]+\.? \d)")
_RUNS_ON = re.compile(r"(?:\b(?:at|on|by|to|from|and|until|since|of|around|about)|,) ?\n\Z")


class Entry(NamedTuple):
    stamp: Span
    body: Span  # what happened; empty under a date that only heads other entries


def block_at(document: Document, offset: int) -> int:
    return max(bisect_right(document.blocks, offset, key=lambda block: block.span.start) - 1, 0)


def is_stamp(document: Document, span: Span, is_clock: bool) -> bool:
    """A date must stand alone or before a colon or a dash; a clock time need not."""
    text, block = document.text, document.blocks[block_at(document, span.start)].span
    reach = max(span.start - LONGEST_LEAD, block.start)
    line = text.rfind("\n", reach, span.start) + 1 or block.start
    if line < reach or not _LEAD.fullmatch(text, line, span.start):
        return False
    if _RUNS_ON.search(text, max(line - LONGEST_LEAD, block.start), line):  # a wrapped line
        return False
    start, is_marked = _after(text, span, block)
    if start == block.end or text[start] == "\n" or is_marked:
        return True
    return is_clock and not _GOES_ON.match(text, start)


def log_entries(document: Document) -> list[Entry]:
    if not document.blocks:
        return []
    stamps = [
        time.span
        for time in sorted(document.times)
        if re.match(r"....-..-..", time.value) and is_stamp(document, time.span, ":" in time.value)
    ]
    limits = [stamp.start for stamp in stamps[1:]] + [len(document.text)] * bool(stamps)
    return [
        Entry(stamp, body)
        for stamp, limit in zip(stamps, limits, strict=True)
        for body in _bodies(document, stamp, limit) or [Span(stamp.end, stamp.end)]
    ]


def _after(text: str, stamp: Span, block: Span) -> tuple[int, bool]:
    """Where the words after a stamp begin, and whether a mark sets them off."""
    rest = _REST.match(text, stamp.end, max(block.end, stamp.end))
    end = rest.end() if rest else stamp.end
    separator = _SEPARATOR.match(text, end, max(block.end, end))
    return (separator.end(), bool(separator["mark"])) if separator else (end, False)


def _bodies(document: Document, stamp: Span, limit: int) -> list[Span]:
    """The rest of its line or row, or else the block below it, or each item of the list there."""
    number = block_at(document, stamp.start)
    block = document.blocks[number]
    start, _ = _after(document.text, stamp, block.span)
    if (number, block.kind, block.level) == (0, "heading", 1) and start < block.span.end:
        return []  # a title
    if start < block.span.end:
        end = document.text.find("\n", start, block.span.end) if block.kind == "code" else -1
        return [_trimmed(document, start, min(block.span.end if end < 0 else end, limit))]
    nearby = document.blocks[max(number - 4, 0) : number + 5]
    if block.kind == "cell" and (row := _same_row(document, block, nearby)):
        if any(cell.start <= limit < cell.end for cell in row):
            return []  # a date, and its clock time in the next cell
        return [max(row, key=lambda cell: sum(map(str.isalpha, document[cell])))]
    below = document.blocks[number + 1 : block_at(document, limit) + 1]
    below = [each for each in below if each.kind != "code" and each.span.end <= limit]
    if items := list(takewhile(lambda each: each.kind == "item", below)) * (block.kind != "item"):
        return [each.span for each in items]
    is_dateline = block.kind in ("paragraph", "code") and ":" not in document[stamp]
    return [each.span for each in below[:1] if each.kind != "heading" and not is_dateline]


def _same_row(document: Document, cell: Block, nearby: Iterable[Block]) -> list[Span]:
    line = document.line_at(cell.span.start)
    return [
        other.span
        for other in nearby
        if line and other.kind == "cell" and other != cell
        if document.line_at(other.span.start) == line
    ]


def _trimmed(document: Document, start: int, end: int) -> Span:
    text = document.text[start:end]
    start += len(text) - len(text.lstrip())
    return Span(start, start + len(text.lstrip().rstrip("\n\t *>|[(~•–—-")))
