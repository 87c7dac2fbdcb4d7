"""The TimeML value of an expression that is no clock time."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from propter.reasoners.time.written import AMOUNT, MONTHS, NUMBERS, WEEKDAYS, Parts, Written

UNKNOWN_DAY = "XXXX-XX-XX"
PARTS_OF_DAY = {"morning": "TMO", "afternoon": "TAF", "evening": "TEV", "night": "TNI"}
STEPS = {"last": -1, "previous": -1, "yesterday": -1, "next": 1, "following": 1, "tomorrow": 1}
QUARTERS = ("first", "second", "third", "fourth")
VAGUE = {"now": "PRESENT_REF", "currently": "PRESENT_REF", "recently": "PAST_REF"}
VAGUE |= {"past": "PAST_REF", "future": "FUTURE_REF"}
# By the first two letters of a unit: its name, and its letter in ISO 8601.
UNITS = {
    **{"ye": ("year", "Y"), "an": ("year", "Y"), "de": ("decade", "Y"), "mo": ("month", "M")},
    **{"we": ("week", "W"), "da": ("day", "D"), "ho": ("hour", "H"), "hr": ("hour", "H")},
    **{"mi": ("minute", "M"), "se": ("second", "S")},
}
CLOCK_UNITS = ("hour", "minute", "second")
LENGTHS = {
    **{"day": relativedelta(days=1), "week": relativedelta(weeks=1)},
    **{"weekend": relativedelta(weeks=1), "month": relativedelta(months=1)},
    **{"quarter": relativedelta(months=3), "year": relativedelta(years=1)},
    "decade": relativedelta(years=10),
}
TOLD_AHEAD = timedelta(75)  # a report is often dated by its first day, and tells of later ones


class Setting(NamedTuple):
    """What an expression is read against."""

    today: date | None  # the document's date
    near: date | None  # gives a date its year
    told: date | None  # the day that the text has come to
    tense: str
    day_first: bool | None  # in 01/02/2024


def value_of(written: Written, setting: Setting) -> str | None:
    """None for a date that does not exist."""
    parts = {name: part.lower() for name, part in written.parts.items()}
    try:
        value = _VALUES[written.kind](parts, setting)
    except (ValueError, OverflowError):
        return None
    if re.match(r"00\d\d\b|9\d{3}\b", value):  # years that stand in for none, or leave no room
        return None
    part = "night" if parts.get("name") == "tonight" else parts.get("part", "")
    return value + PARTS_OF_DAY.get(part, "")


def amounts(written: str) -> list[tuple[float | None, str]]:
    """Each count with its unit. "Several" is None."""
    found: list[tuple[float | None, str]] = []
    for count, unit in AMOUNT.findall(written.lower()):
        words = re.split(r"[\s-]", count)
        number = float(count) if count[0].isdigit() else sum(NUMBERS.get(w, 0) for w in words)
        other = 0.5 if "half" in words else 2 if "couple" in words else count in ("a", "an")
        found.append((number if count[0].isdigit() else number or other or None, unit[:2]))
    return [(count, UNITS[unit][0]) for count, unit in found]


def _date(parts: Parts, setting: Setting) -> str:
    name = parts["month"]
    month = int(name) if name.isdigit() else MONTHS.index(name[:3]) + 1
    day = int(parts.get("day", 1))
    year = int(parts.get("year") or parts.get("dashed") or 0)
    if short := parts.get("short"):
        year = int(short) + (2000 if int(short) < 50 else 1900)
    if "of" in parts:
        year = setting.today.year + STEPS.get(parts["of"], 0) if setting.today else 0
    elif not year and setting.near:
        year = _year(month, day, STEPS.get(parts.get("which", ""), 0), setting.near, setting.tense)
    value = date(year or 2000, month, day).isoformat()[: 10 if "day" in parts else 7]
    return value if year else "XXXX" + value[4:]


def _year(month: int, day: int, step: int, near: date, tense: str) -> int:
    days = [date(near.year + shift, month, min(day, 28)) for shift in (-1, 0, 1)]
    if step:
        days = [
            each for each in days if (each.replace(day=1) - near.replace(day=1)).days * step > 0
        ]
    elif tense == "past":
        days = [each for each in days if each <= near + TOLD_AHEAD]
    elif tense == "future":
        days = [each for each in days if each >= near - timedelta(31)]
    return min(days, key=lambda each: abs(each - near)).year


def _digits(parts: Parts, setting: Setting) -> str:
    one, other, year = int(parts["one"]), int(parts["other"]), int(parts["year"])
    day_first = one > 12 or parts["by"] == "." or (other <= 12 and setting.day_first)
    if day_first is None and one != other:
        readings = date(year, one, other), date(year, other, one)
        near = [each for each in readings if setting.near and abs(each - setting.near).days < 14]
        return near[0].isoformat() if near else f"{year}-XX-XX"
    return (date(year, other, one) if day_first else date(year, one, other)).isoformat()


def _ordinal(parts: Parts, setting: Setting) -> str:
    """For "on the 16th": the nearest such day."""
    if not (near := setting.told or setting.near):
        return UNKNOWN_DAY
    day = int(parts["day"])
    days = (near + relativedelta(months=shift, day=day) for shift in (-1, 0, 1))
    return min((d for d in days if d.day == day), key=lambda each: abs(each - near)).isoformat()


def _quarter(parts: Parts, setting: Setting) -> str:
    name = parts["quarter"]
    number = int(name) if name.isdigit() else QUARTERS.index(name) + 1
    year = setting.near and _year(3 * number, 15, 0, setting.near, setting.tense)
    if "of" in parts:
        year = setting.today and setting.today.year + STEPS.get(parts["of"], 0)
    return f"{parts.get('year') or year or 'XXXX'}-Q{number}"


def _weekday(parts: Parts, setting: Setting) -> str:
    number, today = WEEKDAYS.index(parts["weekday"][:3]), setting.today
    if not today:
        return f"XXXX-WXX-{number + 1}"
    ahead, step = (number - today.weekday()) % 7, STEPS.get(parts.get("which", ""))
    if step:
        days = ahead - 7 if step < 0 else ahead or 7
    else:
        farthest = {"future": 6, "past": 0}.get(setting.tense, 3)
        days = ahead if ahead <= farthest else ahead - 7
    return (today + timedelta(days)).isoformat()


def _shifted(day: date | None, count: int, unit: str) -> str:
    if day is None:
        unknown = {"week": "XXXX-WXX", "weekend": "XXXX-WXX-WE", "month": "XXXX-XX"}
        return UNKNOWN_DAY if unit == "day" else unknown.get(unit, "XXXX")
    day += LENGTHS[unit] * count
    if unit.startswith("week"):
        year, week, _ = day.isocalendar()
        return f"{year}-W{week:02}" + "-WE" * (unit == "weekend")
    if unit == "quarter":
        return f"{day.year}-Q{(day.month + 2) // 3}"
    return day.isoformat()[: {"day": 10, "month": 7}.get(unit, 4)]


def _deictic(parts: Parts, setting: Setting) -> str:
    step = STEPS.get(parts.get("which") or parts.get("name", ""), 0)
    return _shifted(setting.today, step, parts.get("unit", "day"))


def _anaphoric(parts: Parts, setting: Setting) -> str:
    return _deictic(parts, setting._replace(today=setting.told))


def _offset(parts: Parts, setting: Setting) -> str:
    (count, unit), *more = amounts(parts["amounts"])
    if count is None or count % 1 or more or unit in CLOCK_UNITS:
        return "PAST_REF" if parts["way"] == "ago" else _duration(parts, setting)
    day = setting.today if parts["way"] == "ago" else setting.told
    return _shifted(day, int(count if parts["way"] == "later" else -count), unit)


def _duration(parts: Parts, _: Setting) -> str:
    value = "P"
    bare = f"many {parts['units']}" if "units" in parts else f"1 {parts.get('unit')}"
    for count, unit in amounts(parts.get("amounts") or bare.replace("dai", "day")):
        count = count and count * (10 if unit == "decade" else 1)
        value += "T" * (unit in CLOCK_UNITS and "T" not in value)
        value += ("X" if count is None else f"{count:g}") + UNITS[unit[:2]][1]
    return value


def _set(parts: Parts, setting: Setting) -> str:
    if "weekday" in parts:
        return _weekday(parts, setting._replace(today=None))
    return "P1Y" if parts.get("unit") == "annual" else _duration(parts, setting)


def _as_written(parts: Parts, _: Setting) -> str:
    return parts.get("year") or parts.get("decade") or VAGUE[parts["name"]]


_VALUES = {
    **{"date": _date, "month": _date, "digits": _digits, "quarter": _quarter, "weekday": _weekday},
    **{"deictic": _deictic, "anaphoric": _anaphoric, "offset": _offset, "ordinal": _ordinal},
    **{"duration": _duration, "set": _set},
    **dict.fromkeys(("year", "decade", "vague"), _as_written),
}
