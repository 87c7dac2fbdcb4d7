"""Rows as a table."""

from collections.abc import Iterable
from itertools import islice

from propter.display.markup import styled, tag

MOST_ROWS = 50
LONGEST_CELL = 300  # characters


def table_html(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """The first rows, and how many there are."""
    rows = iter(rows)
    shown = [tag("tr", (tag("td", _cell(each)) for each in row)) for row in islice(rows, MOST_ROWS)]
    total = len(shown) + sum(1 for _ in rows)
    count = f"{total:,} row{'' if total == 1 else 's'}"
    head = tag("thead", tag("tr", (tag("th", column) for column in columns)))
    return styled(
        tag("table", head, tag("tbody", shown)),
        tag("p.quiet", f"The first {MOST_ROWS} of {count}" if total > MOST_ROWS else count),
    )


def _cell(value: object) -> str:
    text = "" if value is None else str(value)
    return text[:LONGEST_CELL] + ("…" if text[LONGEST_CELL:] else "")
