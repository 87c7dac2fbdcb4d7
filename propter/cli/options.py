"""The options that several commands share."""

from collections.abc import Callable
from typing import TypeVar

import click

from propter.settings import METHODS, SCHEMES

Command = TypeVar("Command", bound=Callable[..., object])

kb_option = click.option(
    "--kb",
    metavar="DIR",
    help="The knowledge base.  [default: $PROPTER_KB, or .propter]",
)
model_option = click.option(
    "--model", metavar="DIR", help="Exported weights to use in place of the shipped ones."
)

_READING = {
    "--encoding": "The encoding of text files.  [default: UTF-8]",
    "--text-field": "The field of a CSV or JSON Lines row that holds its text.",
    "--id-field": "The field that names a row.",
    "--date-field": "The field that dates a row.",
}


def settings_options(command: Command) -> Command:
    for flag, choices, purpose in (
        ("--centering", SCHEMES, "The scheme of centering"),
        ("--method", METHODS, "What resolves implicit arguments"),
    ):
        text = f"{purpose}: {', '.join(choices)}.  [default: the last one given, or {choices[0]}]"
        command = click.option(flag, type=click.Choice(choices), metavar="NAME", help=text)(command)
    return command


def reading_options(command: Command) -> Command:
    for flag, purpose in reversed(_READING.items()):
        command = click.option(flag, metavar="NAME", help=purpose)(command)
    return command
