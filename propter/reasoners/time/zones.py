"""Time zones, as people write them."""

import re
from datetime import timedelta, timezone, tzinfo

from dateutil import tz

# IST is left out: it may be Irish, Israeli or Indian. CST is taken as American, BST as British.
HOURS = {
    **{"UTC": 0, "GMT": 0, "Z": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "EET": 2},
    **{"EEST": 3, "MSK": 3, "SGT": 8, "HKT": 8, "AWST": 8, "JST": 9, "KST": 9, "ACST": 9.5},
    **{"AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5},
    **{"MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "AKST": -9, "AKDT": -8, "HST": -10},
}
REGIONS = {
    **{"ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver"},
    **{"PT": "America/Los_Angeles", "PST8PDT": "America/Los_Angeles"},
}
_COAST = "(?:eastern|central|mountain|pacific)"
ZONE = rf"""(?:
    (?-i:UTC|GMT)\ ?[+−-]\d\d?(?::?[034][05])?(?![\d:]) | utc\b
  | (?-i:{"|".join([*REGIONS, *HOURS])})\b
  | (?-i:(?:Africa|America|Asia|Australia|Europe|Pacific|US)/[A-Z][A-Za-z_]+)
  | coordinated\s+universal\s+time | central\s+european(?:\s+summer)?\s+time
  | {_COAST}(?:\s+(?:standard|daylight))?\s+time | (?-i:Eastern|Pacific)(?!\ \w) )"""
# "All times in PST", or a column headed "Time (UTC)".
DECLARED = re.compile(
    rf"""\b(?: times|timestamps|time\ ?zone|timeline|time(?=\ \(|\ in\ )|events\ are )\b
        (?:[\ :(,]+(?:are|is|in|all|listed|given|shown|documented|below|24-hour))*
        [\ :(,]+(?P<zone>{ZONE})""",
    re.I | re.VERBOSE | re.ASCII,
)
_OFFSET = re.compile(r"([+−-])(\d\d?):?(\d\d)?$")


def zone_of(written: str) -> tzinfo | None:
    """An abbreviation has one offset; a region's depends on the date."""
    if found := _OFFSET.search(written):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        is_real = offset <= timedelta(hours=14)
        return timezone(offset if found[1] == "+" else -offset) if is_real else None
    if "/" in written:
        return tz.gettz(written)
    words = written.upper().split()
    name = "".join(word[0] for word in words) if words[1:] else words[0]
    name = {"CUT": "UTC", "EASTERN": "ET", "PACIFIC": "PT"}.get(name, name)
    if name in HOURS:
        return timezone(timedelta(hours=HOURS[name]))
    return tz.gettz(REGIONS[name]) if name in REGIONS else None
