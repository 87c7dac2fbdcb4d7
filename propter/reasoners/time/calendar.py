"""A document's dates and times on one line of numbers, whatever their zones."""

import re
from collections import Counter
from datetime import datetime, timedelta
from typing import NamedTuple

from propter.text.document import Document, Span
from propter.text.periods import Period, period_of

TICK = timedelta(microseconds=1)
ROUGH = re.compile(r"(?:\b(?:about|around|approx\w*|roughly|ca|circa|nearly)\.?|~) ?$", re.I)
ROUGH_BY, ANY_ZONE = timedelta(minutes=30), timedelta(hours=14)


class Bounds(NamedTuple):
    start: int
    end: int
    is_exact: bool


def calendar_bounds(document: Document) -> dict[Span | None, Bounds]:
    """Of each time expression with a known value, and of the document's date (None).

    A date is taken to be in the document's usual zone, give or take its others. Clock times with
    and without a zone cannot be compared to the hour, so the rarer kind gets a wide margin.
    """
    values = [(time.span, time.value) for time in document.times if time.type in ("DATE", "TIME")]
    periods = {
        span: period
        for span, value in [(None, document.date or ""), *values]
        if (period := period_of(value))
    }
    usual, spread = usual_offset(list(periods.values()))
    clocks = {span for span, value in values if ":" in value and span in periods}
    zoned = {span for span in clocks if periods[span].start.tzinfo}
    rarer = min(zoned, clocks - zoned, key=len)
    bounds = {}
    for span, (start, end, is_exact) in periods.items():
        doubt = ANY_ZONE if span in rarer else timedelta() if start.tzinfo else spread
        if span and ROUGH.search(document.text, max(span.start - 16, 0), span.start):
            doubt += max(ROUGH_BY, end - start)
        first, last = ticks(start - doubt, usual), ticks(end + doubt, usual)
        bounds[span] = Bounds(first, last, is_exact and not doubt)
    return bounds


def usual_offset(periods: list[Period]) -> tuple[timedelta, timedelta]:
    """The commonest offset from UTC, and how far the others are from it."""
    offsets = Counter(
        offset for period in periods if (offset := period.start.utcoffset()) is not None
    )
    usual = max(offsets, key=offsets.__getitem__, default=timedelta())
    return usual, max((abs(offset - usual) for offset in offsets), default=timedelta())


def ticks(moment: datetime, usual: timedelta) -> int:
    offset = moment.utcoffset()
    since = moment.replace(tzinfo=None) - datetime.min
    return (since - (usual if offset is None else offset)) // TICK
