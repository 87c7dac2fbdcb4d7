"""Gives a clock time its day and its zone, as a log runs on past noon and midnight."""

from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from propter.reasoners.time.written import Parts
from propter.reasoners.time.zones import zone_of

DAY, HALF_DAY = timedelta(1), timedelta(hours=12)
OUT_OF_ORDER = timedelta(hours=6)  # a smaller step back is a slip, and no new day
LATE, EARLY = 20, 6  # hours
NO_YEAR, NO_DAY = 4, date(8, 6, 1)  # stand in for what is unknown, so that days can be counted


class Clock(NamedTuple):
    since_midnight: timedelta
    zone: tzinfo | None
    has_seconds: bool
    may_be_afternoon: bool  # "1:10", with no am or pm

    @classmethod
    def of(cls, parts: Parts) -> "Clock":
        name, meridiem = parts.get("name", "").lower(), parts.get("meridiem", "").lower()
        hour = int(parts.get("hour", 0 if name == "midnight" else 12))
        is_open = not meridiem and 0 < hour < 12 and not parts["hour"].startswith("0")
        if meridiem and hour <= 12:
            hour = hour % 12 + 12 * (meridiem == "p")
        minutes, seconds = int(parts.get("minute", 0)), int(parts.get("second", 0))
        zones = (parts.get(name) for name in ("offset", "ahead", "zone", "bracketed"))
        zone = next(filter(None, zones), None)
        since = timedelta(hours=hour, minutes=minutes, seconds=seconds)
        return cls(since, zone_of(zone) if zone else None, "second" in parts, is_open)

    def on(self, day: date) -> datetime:
        return datetime.combine(day, time(), self.zone) + self.since_midnight

    def after(self, previous: datetime, is_backwards: bool = False) -> datetime:
        """The next such time from `previous` on, or the last one in a log that runs backwards."""
        if self.zone and previous.tzinfo:
            previous = previous.astimezone(self.zone)
        previous = previous.replace(tzinfo=self.zone)
        moment = self.on(previous.date())
        if is_backwards:
            return moment - DAY if moment - previous > OUT_OF_ORDER else moment
        if self.may_be_afternoon and timedelta() <= moment + HALF_DAY - previous < OUT_OF_ORDER:
            return moment + HALF_DAY
        if previous - moment > OUT_OF_ORDER:
            return moment + DAY
        return moment - DAY if moment - previous > DAY - timedelta(hours=1) else moment

    def narrated(self, previous: datetime | None, moment: datetime, is_guess: bool) -> datetime:
        """Prose jumps about, so only the small hours after a late evening begin a new day."""
        if previous is None or not (is_guess or previous.date() == moment.date()):
            return moment
        is_new_day = previous.hour >= LATE and moment.hour < EARLY
        return self.on(previous.date() + DAY * is_new_day)


def day_of(value: str) -> date | None:
    """The day of a TimeML value. Without a year, it falls in `NO_YEAR`."""
    try:
        return date.fromisoformat(value[:10].replace("XXXX", f"{NO_YEAR:04}").replace("W", "?"))
    except ValueError:
        return None


def is_known(day: date) -> bool:
    return day.year >= 100


def clock_value(moment: datetime, has_seconds: bool) -> str:
    """A region's offset is left out where the date is unknown."""
    if not is_known(moment) and moment.tzinfo and moment.tzinfo.utcoffset(None) is None:
        moment = moment.replace(tzinfo=None)
    value = moment.isoformat(timespec="seconds" if has_seconds else "minutes")
    if not is_known(moment):
        value = "XXXX" + (value[4:] if moment.year <= NO_YEAR + 1 else "-XX-XX" + value[10:])
    return value.replace("+00:00", "Z")
