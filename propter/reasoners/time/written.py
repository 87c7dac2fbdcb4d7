"""Finds time expressions in a text, and their parts. `normalise` gives them values."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from propter.reasoners.time.zones import ZONE
from propter.text.spans import Span

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {
    **{word: number for number, word in enumerate(_SMALL.split(), 1)},
    **{word: 10 * number for number, word in enumerate(_TENS.split(), 2)},
}

_MONTH_NAME = (
    "(?-i:(?=[A-Z]))(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
    r"|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_MONTH = rf"(?P<month>{_MONTH_NAME})"
_DAY_NAME = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_WEEKDAY = rf"(?:(?:{_DAY_NAME}|(?-i:Mon|Tue|Wed|Thu|Fri|Sat|Sun))\s?,?\s+)?"
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?![\w%]|[:.,]\d)"
_YEAR = r"(?P<year>1\d{3}|2[01]\d\d)(?![\w%]|[:.,/]\d)"
_THEN_YEAR = rf"(?:\.?\s?,?\s+(?:{_YEAR}|['’](?P<short>\d\d)\b))?"
_NUMBER = "|".join(NUMBERS)
_COUNT = (
    rf"(?:\d{{1,4}}(?:\.\d+)?|(?:{_NUMBER})(?:[\s-](?:{_NUMBER}))?|(?:a\s)?few|several|many"
    r"|a\scouple\sof|half\san?|an?)"
)
_UNIT = r"(?:sec(?:ond)?|min(?:ute)?|hour|hr|day|week|month|year|decade)"
AMOUNT = re.compile(rf"({_COUNT})\s?-?\s?({_UNIT})s?\b", re.I | re.ASCII)
_AMOUNT = rf"(?!a\ssecond\b){_COUNT}\s?-?\s?{_UNIT}s?\b"
_AMOUNTS = rf"(?P<amounts>{_AMOUNT}(?:,?\s(?:and\s)?(?=\d){_AMOUNT}){{0,3}})"
_PART = "(?P<part>morning|afternoon|evening|night)"
_WHICH = r"(?P<which>last|next|this)\s"
_MERIDIEM = r"\s?(?P<meridiem>[ap])(?:m\b|\.m\b\.?)"
_ZONE = rf"(?:\s?\((?P<bracketed>{ZONE})\)|\s?(?P<zone>{ZONE}))"
_HOUR = r"(?P<hour>2[0-4]|[01]?\d)"

PATTERNS = {
    "date": [
        rf"{_WEEKDAY}(?P<year>[12]\d{{3}})(?P<by>[-/.])(?P<month>\d\d?)(?P=by)(?P<day>\d\d?)(?!\d)",
        rf"{_WEEKDAY}{_MONTH}\.?\s+(?:the\s)?{_DAY}{_THEN_YEAR}",
        rf"{_WEEKDAY}(?:the\s)?{_DAY}(?:\s+of|\.)?[\s-]{_MONTH}(?:-(?P<dashed>\d{{4}}))?{_THEN_YEAR}",
        rf"{_MONTH}\.?,?\s+(?:of\s)?{_YEAR}",
    ],
    "digits": [
        rf"{_WEEKDAY}(?P<one>\d\d?)(?P<by>[-/.])(?P<other>\d\d?)(?P=by)(?P<year>[12]\d{{3}})\b"
    ],
    "month": [rf"(?:{_WHICH})?{_MONTH}(?:\s(?:of\s)?(?P<of>last|next|this)\syear)?"],
    "ordinal": [r"(?<=on\s)the\s(?P<day>3[01]|[12]?\d)(?:st|nd|rd|th)\b(?=\s?[^\w\s]|\sat\b|$)"],
    "year": [_YEAR],
    "decade": [r"(?:the\s)?(?P<decade>[12]\d\d)0s\b"],
    "quarter": [
        rf"(?:the\s)?(?P<quarter>first|second|third|fourth)[\s-]quarter(?:\s(?:of\s)?{_YEAR}|\sof\s(?P<of>last|next|this)\syear)?",
        rf"(?-i:Q)(?P<quarter>[1-4])\s{_YEAR}",
    ],
    "weekday": [rf"(?:{_WHICH})?(?P<weekday>{_DAY_NAME})(?:\s{_PART})?\b"],
    "deictic": [
        rf"(?P<name>today|yesterday|tomorrow|tonight)(?:\s{_PART})?\b",
        rf"(?<!the\s){_WHICH}(?:{_PART}|(?P<unit>weekend|week|month|quarter|year))\b",
    ],
    "anaphoric": [
        rf"""(?:the\s(?P<which>next|following|previous|same)|that(?:\ssame)?)
            \s(?:{_PART}|(?P<unit>day|week|month|year))\b"""
    ],
    "offset": [rf"{_AMOUNTS}\s(?P<way>ago|later|earlier)\b(?!\sthan)"],
    "duration": [
        rf"(?:the\s(?:past|last|next|first)\s)?{_AMOUNTS}(?!\s?-?\s?old)",
        rf"the\s(?:past|last|next)\s(?P<unit>{_UNIT})\b",
        rf"(?:(?<=for\s)|(?<=within\s)|(?<=took\s))(?P<units>{_UNIT})s\b",
    ],
    "set": [
        rf"(?:every|each)\s(?:{_AMOUNTS}|(?P<unit>{_UNIT})|(?P<weekday>{_DAY_NAME}))\b",
        r"(?P<unit>hour|dai|week|month|year|annual)ly\b",
    ],
    "vague": [
        r"(?P<name>now|currently|recently)\b",
        r"the\s(?:near\s)?(?P<name>future|past)(?!\s?\w)",
    ],
    "clock": [
        rf"""{_HOUR}:(?P<minute>[0-5]\d)
            (?::(?P<second>[0-5]\d)(?:\.\d+)?(?P<offset>-\d\d:?\d\d(?!:))?)?
            (?P<ahead>\s?\+\d\d:?\d\d)?(?![:.]?\d)(?:{_MERIDIEM})?(?:{_ZONE}|(?!\w))""",
        rf"(?P<hour>1[0-2]|0?[1-9])(?:\.(?P<minute>[0-5]\d))?{_MERIDIEM}{_ZONE}?",
        rf"(?P<hour>[01]\d|2[0-3])(?P<minute>[0-5]\d){_ZONE}",
        rf"(?P<name>noon|midday|midnight)\b{_ZONE}?",
    ],
}
_COMPILED = [
    (kind, re.compile(pattern, re.I | re.VERBOSE | re.ASCII))
    for kind, patterns in PATTERNS.items()
    for pattern in patterns
]
# An expression begins at most three words before one of these. They spare trying every pattern.
_CLUE = re.compile(
    rf"""(?<![\w/:.$£€#@=])(?: \d | {_MONTH_NAME} | (?: {_DAY_NAME} | {_UNIT}(?:s|ly|end)? | daily
        | annually | quarter | morning | afternoon | evening | (?:to|mid)?night
        | (?:yester|to|mid)day | tomorrow | noon
        | now | currently | recently | future | past )\b )""",
    re.I | re.VERBOSE,
)
_OPENING = re.compile(
    rf"""(?<![\w/])(?: the|an?|last|next|this|that|every|each|few|several|many|half|first|second
        |third|fourth|mon|tue|wed|thu|fri|sat|sun|q\d|{_NUMBER} )\b""",
    re.I | re.VERBOSE,
)
_REACH = 24  # characters from an opening word to its clue
_BEFORE_A_TIME = re.compile(
    r"(?:\b(?:in|on|at|by|of|to|and|from|since|until|till|before|after|during|between|through|for"
    r"|around|about|approximately|roughly|early|late|mid|ca\.)[\s-]|(?:^|[\n(\[~–—>*|-])\s?)\Z",
    re.I,
)
_BEFORE_A_YEAR = re.compile(
    r"\b(?:(?P<sure>in|since|until|during|early|late|mid)|by|of|to|and|from|before|after|between"
    r"|through|the|its|for)[\s-]\Z",
    re.I,
)
_COUNTED = re.compile(r"\s?-?(?:(?!was|has|is|as|its)[a-z]+s|feet|ft|people|[KMG]i?B|rpm)\b")
_DATE_THEN_CLOCK = re.compile(
    r"T|\s?(?:[,@–]|--?)?\s*(?:at\s)?(?:(?:about|around|approximately|roughly|ca\.)\s|~)?", re.I
)
_CLOCK_THEN_DATE = re.compile(r"\s?,?\s(?:local\stime\s)?(?:on\s)?", re.I)
DAY_KINDS = ("date", "digits", "ordinal", "weekday", "deictic", "anaphoric")

Parts = dict[str, str]


class Written(NamedTuple):
    """A clock time with a date has the kind and parts of that date."""

    span: Span
    kind: str
    parts: Parts
    clock: Parts | None = None


def plain_spaces(text: str) -> str:
    """The patterns know only ASCII, and "2:05 PM" is often set with a narrow space."""
    return re.sub("[\u00a0\u2009\u202f]", " ", text)


def find_written(text: str, within: Span) -> list[Written]:
    found: list[Written] = []
    for each in _pieces(text, within):
        if found and (both := _joined(text, found[-1], each)):
            found[-1] = both
        else:
            found.append(each)
    return [each for each in found if _is_time(text, each, within)]


def _pieces(text: str, within: Span) -> Iterator[Written]:
    done = within.start
    for clue in _CLUE.finditer(text, *within):
        if clue.start() < done:
            continue
        openings = _OPENING.finditer(text, max(done, clue.start() - _REACH), clue.start())
        for start in (*(opening.start() for opening in openings), clue.start()):
            while piece := _longest(text, start, within.end):
                yield piece
                done = piece.span.end
                if not text.startswith("T", done):  # as in 2024-03-05T14:05
                    break
                start = done + 1
            if done > clue.start():
                break


def _longest(text: str, start: int, end: int) -> Written | None:
    matches = [
        (found, kind) for kind, pattern in _COMPILED if (found := pattern.match(text, start, end))
    ]
    if not matches:
        return None
    found, kind = max(matches, key=lambda match: match[0].end())
    parts = {name: value for name, value in found.groupdict().items() if value}
    span = Span(*found.span())
    return Written(span, kind, {}, parts) if kind == "clock" else Written(span, kind, parts)


def _joined(text: str, first: Written, second: Written) -> Written | None:
    day, clock = (second, first) if first.kind == "clock" else (first, second)
    is_day = day.kind in DAY_KINDS and day.parts.get("unit", "day") == "day" and not day.clock
    if clock.kind != "clock" or not is_day or (day.kind == "date" and "day" not in day.parts):
        return None
    between = _DATE_THEN_CLOCK if day is first else _CLOCK_THEN_DATE
    gap = text[first.span.end : second.span.start]
    is_next_line = "\n" in gap and not gap.strip(" \n-")
    if is_next_line or not between.fullmatch(gap):
        return None
    return day._replace(span=Span(first.span.start, second.span.end), clock=clock.clock)


def _is_time(text: str, written: Written, within: Span) -> bool:
    """A number may be a count or a ratio, and May a name: these need a word before them."""
    start, end = written.span
    before = text[max(start - 16, within.start) : start]
    if written.kind == "year":
        lead = _BEFORE_A_YEAR.search(before)
        is_counted = _COUNTED.match(text, end) is not None
        return lead is not None and not (is_counted and (not lead["sure"] or text[end - 1] == "0"))
    if written.kind == "month" and len(written.parts) == 1:
        is_name = re.match(r" [A-Z][a-z]", text[end : end + 3])
        return bool(before.strip() and _BEFORE_A_TIME.search(before) and not is_name)
    if written.kind == "clock" and set(written.clock or ()) == {"hour", "minute"}:
        is_ratio = re.search(r"\b(?:ratio|scale|pitch|slope|odds)\b", before + text[end : end + 8])
        return not is_ratio and (end - start == 5 or bool(_BEFORE_A_TIME.search(before)))
    return True
