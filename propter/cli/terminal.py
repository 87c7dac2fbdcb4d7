"""Writes users' text so that it stays text: a terminal finds no command in it."""

import re
import sys

import click

# Control characters but for the tab and line end, and those that reverse the text's direction.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """Hard wraps become spaces."""
    return printable(" ".join(text.split()))


def error(message: str) -> None:
    click.secho(printable(message), file=sys.stderr, fg="red")  # as a progress bar redirects it


def note(message: str) -> None:
    click.echo(printable(message), err=True)


def write_data(text: str) -> None:
    """For another program to read: exact and in UTF-8, unless a terminal is to show it."""
    if sys.stdout.isatty():
        click.echo(printable(text).removesuffix("\n"))
    else:
        click.echo(text.encode(errors="replace"), nl=False)


def place(line: int | None, page: int | None) -> str:
    """Where a quote stands in the original."""
    return f"page {page}" if page else f"line {line}" if line else ""
