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

rules_option = click.option(
    "--rules",
    metavar="DIR",
    help="A folder of your own rules, which stay in force for the knowledge base.",
)
format_option = click.option(
    "--format",
    type=click.Choice(["table", "json", "csv"]),
    default="table",
    help="In CSV, no cell is a formula.  [default: table]",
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


def selection_options(command: Command) -> Command:
    """Gives `doc`, `since`, `until` and `where`, as the API takes them."""
    for option in (
        click.option(
            "--where",
            metavar="FIELD=VALUE",
            multiple=True,
            callback=_fields,
            help="Only documents with this metadata; may be repeated.",
        ),
        click.option("--until", metavar="DATE", help="Only documents of this date or earlier."),
        click.option(
            "--since",
            metavar="DATE",
            help="Only documents of this date or later: 2024, 2024-03 or 2024-03-05.",
        ),
        click.option(
            "--doc", metavar="NAME", multiple=True, help="Only this document; may be repeated."
        ),
    ):
        command = option(command)
    return command


def _fields(_context: object, _option: object, given: tuple[str, ...]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for each in given:
        key, equals, value = each.partition("=")
        if not key or not equals:
            raise click.BadParameter(f"{each!r} is not FIELD=VALUE.")
        if fields.setdefault(key, value) != value:
            raise click.BadParameter(f"{key!r} is given two values.")
    return fields
