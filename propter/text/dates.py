"""Dates as people write them, turned into ISO 8601 where there is only one way to read them."""

import re
from datetime import date, datetime

_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_LONGEST = 64


def iso_date(written: str) -> str | None:
    """None for what is no date, a part of one ("May 2024") or ambiguous ("01/02/2024")."""
    if len(written) > _LONGEST:
        return None
    if found := date_within(written):
        return found
    from dateutil.parser import parse

    # A date is whole and unambiguous if neither the defaults nor the order change it.
    day_first = not written.strip().isdigit()  # 20240102 has only one order
    try:
        one = parse(written, default=datetime(2000, 1, 1), ignoretz=True)
        other = parse(written, default=datetime(2004, 3, 3), ignoretz=True, dayfirst=day_first)
    except (ValueError, ArithmeticError):
        return None
    return one.date().isoformat() if one.date() == other.date() else None


def date_within(text: str) -> str | None:
    """The first year-month-day in `text`, as in the file name 2024-03-05-outage.md."""
    match = _YEAR_FIRST.search(text)
    try:
        return date(*map(int, match.groups())).isoformat() if match else None
    except ValueError:
        return None
