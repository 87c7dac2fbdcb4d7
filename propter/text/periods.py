"""The stretch of the calendar that a TimeML value names."""

import re
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

_VALUE = re.compile(
    r"""(?P<year>\d{3,4})
        (?: -(?P<month>\d\d) (?: -(?P<day>\d\d) (?:T(?P<time>.+))? )?
          | -W(?P<week>\d\d)(?P<weekend>-WE)? | -(?P<part>Q[1-4]|H[12]) )?""",
    re.VERBOSE,
)
_CLOCK = re.compile(r"\d\d:\d\d(?P<seconds>:\d\d)?(?:Z|[+-]\d\d:\d\d)?")
_YEARS = range(100, 9000)  # leaves room to add and subtract


class Period(NamedTuple):
    """`end` is the first moment after it. Only a clock time may have a zone."""

    start: datetime
    end: datetime
    is_exact: bool = True  # else it lies somewhere within, as a moment does in its minute


@lru_cache(4096)
def period_of(value: str) -> Period | None:
    """None for a duration, and for a time that is unknown in part or does not exist."""
    found = _VALUE.fullmatch(value)
    try:
        period = _period(found) if found else None
    except (ValueError, OverflowError):
        return None
    return period if period and period.start.year in _YEARS else None


def _period(found: re.Match[str]) -> Period:
    year = int(found["year"])
    if len(found["year"]) == 3:  # a decade
        return _months(10 * year, 1, 120)
    if found["part"]:
        size = 3 if found["part"][0] == "Q" else 6
        return _months(year, size * (int(found["part"][1]) - 1) + 1, size)
    if found["week"]:
        first, days = (6, 2) if found["weekend"] else (1, 7)
        start = datetime.fromisocalendar(year, int(found["week"]), first)
        return Period(start, start + timedelta(days))
    if not found["day"]:
        return _months(year, int(found["month"] or 1), 1 if found["month"] else 12)
    if clock := _CLOCK.fullmatch(found["time"] or ""):
        start = datetime.fromisoformat(found[0])
        return Period(start, start + timedelta(seconds=1 if clock["seconds"] else 60), False)
    start = datetime.fromisoformat(date(year, int(found["month"]), int(found["day"])).isoformat())
    hours = 30 if found["time"] == "NI" else 24  # a night runs on into the next day
    return Period(start, start + timedelta(hours=hours), not found["time"])


def _months(year: int, month: int, count: int) -> Period:
    years, last = divmod(month - 1 + count, 12)
    return Period(datetime(year, month, 1), datetime(year + years, last + 1, 1))
