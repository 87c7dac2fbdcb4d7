"""Rows as a table, or as CSV for a spreadsheet."""

import csv
import io
import json
import sys
from collections.abc import Iterable, Mapping, Sequence

import click

from propter.cli.terminal import one_line, write_data

Rows = Iterable[Iterable[object]]

MOST_FITTED_ROWS = 500  # fitting more to a terminal's width takes seconds
WIDEST_COLUMN = 250  # a longer cell sticks out, or one whole text would pad every row to its size
FORMULA_STARTS = ("=", "+", "-", "@")


def print_records(
    format: str, columns: Sequence[str], records: Iterable[Mapping[str, object]]
) -> None:
    """As `--format` says. JSON has every key of a record; the others have these columns."""
    if format == "json":
        click.echo(json.dumps(list(records), indent=2))
    else:
        print_rows = print_table if format == "table" else print_spreadsheet
        print_rows(columns, ([record[column] for column in columns] for record in records))


def print_table(columns: Sequence[str], rows: Rows) -> None:
    """Wrapped to fit a terminal; else one whole row a line, as `grep` wants it."""
    cells = [[_shown(value) for value in row] for row in rows]
    if sys.stdout.isatty() and len(cells) <= MOST_FITTED_ROWS:
        _print_fitted(columns, cells)
        return
    lines = [list(columns), *cells]
    padded = map(_padded, zip(*lines, strict=True))
    click.echo("\n".join("  ".join(line).rstrip() for line in zip(*padded, strict=True)))


def print_spreadsheet(columns: Sequence[str], rows: Rows) -> None:
    """CSV in which an apostrophe keeps text from being run as a formula."""
    stream = io.StringIO()
    csv.writer(stream).writerows([columns, *(map(_defused, row) for row in rows)])
    write_data(stream.getvalue())


def _padded(column: Sequence[str]) -> list[str]:
    widths = list(map(_width, column))
    widest = max((width for width in widths if width <= WIDEST_COLUMN), default=0)
    return [cell + " " * (widest - width) for cell, width in zip(column, widths, strict=True)]


def _width(text: str) -> int:
    """In a terminal's cells, of which a Chinese character takes two and a combining mark none."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _print_fitted(columns: Sequence[str], cells: list[list[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    headers = [Column(Text(name), overflow="fold") for name in columns]
    table = Table(*headers, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in cells:
        table.add_row(*map(Text, row))
    Console().print(table)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else one_line(str(value))


def _defused(value: object) -> object:
    is_formula = isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS)
    return f"'{value}" if is_formula else value
