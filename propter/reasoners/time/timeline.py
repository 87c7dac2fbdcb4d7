"""A timeline of one document, or of several, or of all that befell one entity."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import timedelta
from itertools import accumulate
from typing import Any

from propter.reasoners.time.calendar import ticks
from propter.reasoners.time.closure import order_conflicts
from propter.reasoners.time.sequence import Step, sequence
from propter.text.document import Document, Span
from propter.text.periods import period_of

LEAST_LOG = 3  # entries
PARTS = re.compile(r"T[A-Z]+$")  # of a day


@dataclass(frozen=True)
class TimelineEntry:
    """`text` is the document's text from `start` to `end`."""

    time: str | None  # as TimeML writes it; None where the text gives this step none
    relation: str | None  # to that time: at, from, until, by, before or after
    written: str | None  # the time as the text has it
    text: str
    document: str
    start: int
    end: int
    line: int | None
    page: int | None
    basis: str  # of its place: "time", "stated", "model", or "text" for the order of telling
    dated: bool  # it has a time, or stands in a paragraph that gives a date
    conflict: bool  # the text says things of its order that cannot all hold

    @property
    def when(self) -> str:
        """For a reader: "2024-03-05 14:05 UTC", "until 2024-03", or "14:05" with no known date."""
        if not self.dated:
            return "undated"
        shown = re.sub(
            r"^XXXX-XX-XXT|^XXXX(?=-)", lambda x: "" if x[0][4:] else "????", self.time or ""
        )
        shown = re.sub(r"T(?=\d)", " ", PARTS.sub("", shown)).replace("Z", " UTC")
        shown = re.sub(r"(:\d\d)([+-])", r"\1 \2", shown)
        return shown if self.relation in (None, "at") else f"{self.relation} {shown}"

    def to_dict(self) -> dict[str, Any]:
        return {"when": self.when, **asdict(self)}


def timeline(
    documents: Iterable[Document], entity: str | None, everything: bool, is_merged: bool
) -> list[TimelineEntry]:
    """Merged by time. A step with no place on the calendar goes by its document's date."""
    keyed = []
    for document in documents:
        steps = sequence(document)
        if entity is not None:
            mentions = _mentions(document, entity)
            steps = [step for step in steps if _holds_any(step.quote, mentions)]
        elif not everything:
            steps = _digest(steps, is_merged)
        doubtful = {
            end for each in order_conflicts(document) for link in each for end in link[:3:2]
        }
        places = _places(document, steps)
        keyed += [
            (place, _entry(document, step, not doubtful.isdisjoint(step.heads)))
            for place, step in zip(places, steps, strict=True)
        ]
    entries: dict[object, TimelineEntry] = {}
    for _, entry in sorted(keyed, key=lambda pair: pair[0]):
        moment = entry.time if period_of(entry.time or "") else (entry.document, entry.start)
        entries.setdefault((moment, entry.text), entry)  # a repeated or copied line, once
    return list(entries.values())


def _digest(steps: list[Step], only_timed: bool) -> list[Step]:
    """Where there is a log, the prose around it counts only for the times that the log lacks."""
    logged = [step.time.value for step in steps if step.is_logged and step.time]
    if len(logged) >= LEAST_LOG:
        known = {value[:length] for value in logged for length in (4, 7, 10, 16)}
        steps = [
            step
            for step in steps
            if step.is_logged or (step.time and PARTS.sub("", step.time.value)[:16] not in known)
        ]
    return [step for step in steps if step.time or not only_timed]


def _name_pattern(entity: str) -> re.Pattern[str]:
    """Whole words, in any case, over any line ends."""
    return re.compile(r"(?<!\w)" + r"\s+".join(map(re.escape, entity.split())) + r"(?!\w)", re.I)


def _mentions(document: Document, entity: str) -> list[Span]:
    """The name itself, and every mention of an entity that it heads somewhere, such as "it"."""
    named = [Span(*found.span()) for found in _name_pattern(entity).finditer(document.text)]
    starts = [span.start for span in named]

    def is_named(head: Span) -> bool:
        number = bisect_left(starts, head.end) - 1
        return number >= 0 and named[number].overlaps(head)

    chains = [e.mentions for e in document.entities if any(is_named(m.head) for m in e.mentions)]
    return sorted([*named, *(mention.head for chain in chains for mention in chain)])


def _holds_any(quote: Span, spans: list[Span]) -> bool:
    number = bisect_left(spans, (quote.start,))
    return number < len(spans) and spans[number].start < quote.end


def _places(document: Document, steps: list[Step]) -> list[float]:
    """In UTC, and never falling, so that a merge keeps each document's own order."""
    dated = period_of(document.date or "")
    known = [step.place for step in steps if step.place is not None]
    rest = ticks(dated.end, timedelta()) - 1 if dated else max(known, default=float("inf"))
    return list(accumulate((rest if s.place is None else s.place for s in steps), max))


def _entry(document: Document, step: Step, is_doubtful: bool) -> TimelineEntry:
    time, (start, end) = step.time, step.quote
    return TimelineEntry(
        time=time.value if time else None,
        relation=step.relation or None,
        written=document[time.span] if time else None,
        text=document[step.quote],
        document=document.name,
        start=start,
        end=end,
        line=document.line_at(start),
        page=document.page_at(start),
        basis=step.basis,
        dated=bool(time) or step.place is not None,
        conflict=is_doubtful,
    )
