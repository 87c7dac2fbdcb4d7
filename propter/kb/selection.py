"""Narrows a command to some documents: by name, date and metadata."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from os import PathLike, fspath
from typing import NamedTuple

from propter.errors import PropterError
from propter.kb.base import Graphs
from propter.kb.names import whole_file
from propter.kb.terms import Iri

Names = str | PathLike[str] | Iterable[str | PathLike[str]] | None
Day = str | date | None  # a year, a month or a day, as ISO 8601 writes them
Fields = Mapping[str, str] | None

FIELDS = "SELECT * { ?document propter:field [ propter:key ?key ; propter:value ?value ] }"


class Selection(NamedTuple):
    """Both dates count as inside. A document with no date passes neither."""

    doc: Names = None
    since: Day = None
    until: Day = None
    where: Fields = None  # a field must have this value, or list it between commas

    def names(self, graphs: Graphs) -> list[str]:
        records = graphs.records()
        given = [self.doc] if isinstance(self.doc, str | PathLike) else list(self.doc or ())
        named = {name for each in given for name in whole_file(records, fspath(each))}
        kept = [records[name] for name in sorted(named or records)]
        if since := _period(self.since):
            kept = [each for each in kept if each.date and each.date >= since]
        if until := _period(self.until):
            kept = [each for each in kept if each.date and each.date[: len(until)] <= until]
        for key, value in (self.where or {}).items():
            fitting = _with_field(graphs, key, str(value))
            kept = [each for each in kept if each.iri in fitting]
        return [each.name for each in kept]


def _period(day: Day) -> str:
    if day is None:
        return ""
    text = day.isoformat()[:10] if isinstance(day, date) else str(day)
    try:
        if re.fullmatch(r"\d{4}(-\d\d){0,2}", text) and date.fromisoformat(f"{text}-01-01"[:10]):
            return text
    except ValueError:
        pass
    raise PropterError(f"{text!r} is not a date such as 2024, 2024-03 or 2024-03-05.")


def _with_field(graphs: Graphs, key: str, value: str) -> set[Iri]:
    rows = graphs.select(FIELDS)
    own = [row for row in rows if row["key"].casefold() == key.casefold()]
    if not own:
        known = ", ".join(sorted({row["key"] for row in rows})[:20]) or "none"
        raise PropterError(f"No document has the field {key!r}. The fields are: {known}.")
    return {
        row["document"]
        for row in own
        for part in (row["value"], *row["value"].split(","))
        if part.strip().casefold() == value.strip().casefold()
    }
