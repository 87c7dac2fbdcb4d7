"""Gives each time expression of a document its value, reading from the top as a person would."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from datetime import date, datetime, timedelta, tzinfo
from itertools import groupby, pairwise

from propter.reasoners.time.clocks import HALF_DAY, NO_DAY, Clock, clock_value, day_of, is_known
from propter.reasoners.time.days import CLOCK_UNITS, Setting, amounts, value_of
from propter.reasoners.time.entries import is_stamp
from propter.reasoners.time.habits import day_first, runs_backwards, written_in
from propter.reasoners.time.written import Written, plain_spaces
from propter.reasoners.time.zones import DECLARED, zone_of
from propter.text.document import Block, Document, Span
from propter.text.periods import period_of
from propter.text.times import TemporalLink, TimeExpression

RANGE = re.compile(r"\s?(?:to|and|until|till|through|[–—-]{1,2})\s?")
ENDING_MIDNIGHT = re.compile(r"\b(?:before|until|till|by) midnight", re.I)
DAYLESS = ("clock", "duration", "set", "vague")
RECENT = timedelta(90)  # a report may be dated so long after the day that it tells of


def normalise(
    document: Document, tense_at: Callable[[Span], str] = lambda _: ""
) -> tuple[list[TimeExpression], list[TemporalLink]]:
    """With the order of those stamps of a log whose date is unknown, as no value can show it."""
    reader = _Reader(document, tense_at)
    times = sorted(time for block in document.blocks for time in reader.read(block))
    links = [
        TemporalLink(first, "before", second)
        for run in reader.runs
        for (one, first), (other, second) in pairwise(sorted(run))
        if one < other
    ]
    return times, links


class _Reader:
    def __init__(self, document: Document, tense_at: Callable[[Span], str]) -> None:
        self.document, self.tense_at = document, tense_at
        text = plain_spaces(document.text)
        self.written = {block: written_in(document, text, block) for block in document.blocks}
        everything = [each for found in self.written.values() for each in found]
        self.stamps = {
            each.span for each in everything if is_stamp(document, each.span, bool(each.clock))
        }
        self.is_log = any(each.clock and each.span in self.stamps for each in everything)
        self.is_backwards = runs_backwards([e for e in everything if e.span in self.stamps])
        self.has_24_hours = any(int((e.clock or {}).get("hour", 0)) > 12 for e in everything)
        self.day_first = day_first(everything)
        self.zones = [
            (found.start(), zone_of(found["zone"])) for found in DECLARED.finditer(document.text)
        ]
        dated = period_of(document.date or "")
        self.today = dated.start.date() if dated else None
        self.log_start = self._first_logged_day(everything)
        self.dated: date | None = None  # the last day that was written with its year
        self.subject: date | None = None  # the day that the document tells of
        self.log_day: date | None = None  # the last one that a stamp gave
        self.previous: datetime | None = None  # the last stamp, while the log goes on
        self.runs: list[list[tuple[datetime, Span]]] = [[]]  # of stamps with no known date
        self.narrated: datetime | None = None  # the section's last clock time in prose
        # Within a block: the last day and the last clock time that it named.
        self.told: date | None = None
        self.moment: datetime | None = None

    def _first_logged_day(self, everything: list[Written]) -> date | None:
        """It gives their year to the days that an undated report tells of above its log."""
        setting = Setting(None, None, None, "", self.day_first)
        stamps = (each for each in everything if each.span in self.stamps and "year" in each.parts)
        return next(filter(None, (day_of(value_of(each, setting) or "") for each in stamps)), None)

    def read(self, block: Block) -> Iterator[TimeExpression]:
        written = self.written[block]
        if block.kind == "heading" and not any(each.span in self.stamps for each in written):
            self.previous = self.narrated = None
            self.runs.append([])
        self.told = self.moment = None
        self.dated = None if self.today else self.dated
        for _, sentence in groupby(written, self._sentence_of):
            yield from self._read_sentence(list(sentence), block)

    def _sentence_of(self, written: Written) -> int:
        return bisect_right(self.document.sentences, written.span.start, key=lambda s: s.start)

    def _read_sentence(self, sentence: list[Written], block: Block) -> Iterator[TimeExpression]:
        for number, each in enumerate(sentence):
            value = "" if each.kind == "clock" else value_of(each, self._setting(each))
            if value is None:
                continue
            day = day_of(value)
            if each.clock:
                value = self._clock(sentence, number, day if value else None, bool(value))
            elif each.kind == "offset":
                value = self._later(each) or value
            self._note(each, day_of(value), value, block)
            kind = (
                "DURATION"
                if re.match(r"P[T\dX]", value)
                else "TIME"
                if "T" in value[10:11]
                else "DATE"
            )
            yield TimeExpression(each.span, "SET" if each.kind == "set" else kind, value)

    def _setting(self, written: Written) -> Setting:
        in_log = self.previous and is_known(self.previous) and self.previous.date()
        told = self.told or in_log or None
        told = told if told and is_known(told) else None
        is_stamp = written.span in self.stamps
        logged = self.log_day if is_stamp and self.log_day and is_known(self.log_day) else None
        near = logged or self.dated or self.today or self.log_start
        # A log is dated by its first day, so a Monday told in the past may still come after it.
        is_open = is_stamp or self.dated or (self.is_log and written.kind == "weekday")
        tense = "" if is_open else self.tense_at(written.span)
        return Setting(in_log or self.today, near, told, tense, self.day_first)

    def _note(self, written: Written, day: date | None, value: str, block: Block) -> None:
        is_stamp = written.span in self.stamps
        if day and day.year != NO_DAY.year:
            self.told = day
            self.dated = day if "year" in written.parts else self.dated
            is_recent = not self.today or timedelta() <= self.today - day < RECENT
            lead = self.document.text[max(written.span.start - 3, 0) : written.span.start]
            is_telling = lead.lower() in ("on ", "at ") and written.kind != "clock"
            if is_telling and is_recent and not self.subject:
                self.subject = day
            if written.kind != "clock" and (is_stamp or block.kind == "heading"):
                self.log_day = day
                if not written.clock:
                    self.previous = None
        elif written.kind not in DAYLESS and value[0] != "P":
            self.told = None  # "in 1990 ... the next day" is no day after an earlier date

    def _clock(self, sentence: list[Written], number: int, day: date | None, is_dated: bool) -> str:
        written = sentence[number]
        is_stamp = written.span in self.stamps
        clock = self._completed(sentence, number)
        if is_dated:
            self.narrated = None
            moment = clock.on(day or NO_DAY)
            is_late = written.parts.get("part", "").lower() in ("afternoon", "evening", "night")
            is_noon_past = is_stamp and self.previous and self.previous.date() == day
            if clock.may_be_afternoon and is_late and moment.hour > 3:
                moment += HALF_DAY
            elif clock.may_be_afternoon and is_noon_past and self.previous:
                later = clock.after(self.previous, self.is_backwards)
                moment = later if later.date() == day else moment
        elif self.moment and number and self._is_range(sentence[number - 1], written):
            moment = clock.after(self.moment)
        elif is_stamp and self.previous:
            moment = clock.after(self.previous, self.is_backwards)
        else:
            named = None if is_stamp else self._day_named(sentence, number)
            moment = clock.on(named or self._usual_day(is_stamp))
            if not is_stamp and all(each.kind in DAYLESS for each in sentence):
                moment = self.narrated = clock.narrated(self.narrated, moment, named is None)
        self.moment = moment
        if is_stamp:
            if self.previous and _known_parts(self.previous) != _known_parts(moment):
                self.runs.append([])
            self.previous, self.narrated = moment, None
            if not is_known(moment):
                wall = moment.replace(tzinfo=None) - (moment.utcoffset() or timedelta())
                self.runs[-1].append((wall, written.span))
        return clock_value(moment, clock.has_seconds)

    def _completed(self, sentence: list[Written], number: int) -> Clock:
        """With the zone, and the am or pm, that only the end of its range has, or the document."""
        written, following = sentence[number], sentence[number + 1 : number + 2]
        clock = Clock.of(written.clock or {})
        if self.has_24_hours and written.span in self.stamps:
            clock = clock._replace(may_be_afternoon=False)
        start = written.span.start
        if ENDING_MIDNIGHT.search(self.document.text, max(start - 7, 0), start + 8):
            clock = clock._replace(since_midnight=2 * HALF_DAY)
        if following and following[0].clock and self._is_range(written, following[0]):
            end = Clock.of(following[0].clock)
            later = clock.since_midnight + HALF_DAY
            if clock.may_be_afternoon and "meridiem" in following[0].clock:
                since = later if later <= end.since_midnight else clock.since_midnight
                clock = clock._replace(since_midnight=since, may_be_afternoon=False)
            clock = clock._replace(zone=clock.zone or end.zone)
        return clock._replace(zone=clock.zone or self._usual_zone(written.span))

    def _usual_zone(self, span: Span) -> tzinfo | None:
        if self.zones:
            return self.zones[max(bisect_right(self.zones, span.start, key=lambda z: z[0]) - 1, 0)][
                1
            ]
        last = self.moment or self.previous
        return last.tzinfo if last else None

    def _usual_day(self, is_stamp: bool) -> date:
        if self.previous:
            return self.previous.date()
        days = (self.log_day, self.subject) if is_stamp else (self.subject, self.log_day)
        return days[0] or days[1] or self.today or NO_DAY

    def _day_named(self, sentence: list[Written], number: int) -> date | None:
        """The last day named in the sentence, else the next one, else the last of the block."""
        if not any(each.kind not in ("clock", "duration") for each in sentence[:number]):
            for each in sentence[number + 1 : number + 4]:
                value = None if each.kind == "clock" else value_of(each, self._setting(each))
                if day := day_of(value or ""):
                    return day
        return self.told

    def _later(self, written: Written) -> str | None:
        """For "ten minutes later", where the block has just given a clock time."""
        lengths, way = amounts(written.parts["amounts"]), written.parts["way"].lower()
        if (
            not self.moment
            or way == "ago"
            or any(u not in CLOCK_UNITS or not n for n, u in lengths)
        ):
            return None
        length = timedelta(**{f"{unit}s": count or 0 for count, unit in lengths})
        self.moment += length if way == "later" else -length
        return clock_value(self.moment, bool(self.moment.second))

    def _is_range(self, first: Written, second: Written) -> bool:
        gap = self.document.text[first.span.end : second.span.start]
        return bool(first.clock and RANGE.fullmatch(gap)) and second.span not in self.stamps


def _known_parts(moment: datetime) -> int:
    return 2 if is_known(moment) else int(moment.year < NO_DAY.year - 1)
