"""`propter timeline`."""

from typing import Any

import click

import propter
from propter.cli.options import format_option, kb_option, selection_options
from propter.cli.tables import print_records
from propter.cli.terminal import note, place

CSV_COLUMNS = [
    *("time", "relation", "written", "text", "document", "line", "page", "start", "end"),
    *("basis", "dated", "conflict"),
]


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--entity", metavar="NAME", help="Only what is told of this person or thing.")
@click.option(
    "--all",
    "everything",
    is_flag=True,
    help="Also list undated events, and prose that retells a log.",
)
@selection_options
@kb_option
@format_option
def timeline(
    names: tuple[str, ...], doc: tuple[str, ...], kb: str | None, format: str, **options: Any
) -> None:
    """List what happened, earliest first.

    In the documents that are named, or else in all.
    """
    with propter.open(kb) as knowledge_base:
        entries = knowledge_base.timeline([*names, *doc], **options)
    records = [entry.to_dict() for entry in entries]
    if not entries:
        entity = options["entity"]
        note(f"No event of {entity!r} was found." if entity else "No event was found.")
    if format != "table":
        print_records(format, CSV_COLUMNS, records)
    elif entries:
        is_mixed = options["entity"] or len({entry.document for entry in entries}) > 1
        for entry, record in zip(entries, records, strict=True):
            record["event"] = "(!) " * entry.conflict + entry.text
            record["source"] = ", ".join(
                filter(None, (entry.document if is_mixed else "", place(entry.line, entry.page)))
            )
        print_records(format, ["when", "source", "event"], records)
        if any(entry.conflict for entry in entries):
            note("(!) What the text says of the order of these cannot all hold.")
