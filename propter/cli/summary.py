"""`propter summary`."""

from dataclasses import asdict

import click

import propter
from propter.cli.options import format_option, kb_option, selection_options
from propter.cli.tables import print_records
from propter.cli.terminal import note, place

COLUMNS = ["document", "rank", "start", "end", "line", "page", "text"]


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@kb_option
@click.option(
    "--sentences",
    "-n",
    type=click.IntRange(min=1),
    metavar="N",
    help="At most so many sentences of each document.  [default: 3, without --words]",
)
@click.option(
    "--words",
    type=click.IntRange(min=1),
    metavar="N",
    help="At most so many words of each document, but at least one sentence.",
)
@selection_options
@format_option
def summary(
    names: tuple[str, ...],
    kb: str | None,
    sentences: int | None,
    words: int | None,
    doc: tuple[str, ...],
    since: str | None,
    until: str | None,
    where: dict[str, str],
    format: str,
) -> None:
    """Quote the central sentences of the named documents, or of all.

    They are the nuclei of each document's discourse tree, in the order of the text.
    """
    with propter.open(kb) as knowledge_base:
        nuclei = knowledge_base.summary(
            names + doc, sentences=sentences, words=words, since=since, until=until, where=where
        )
    if not nuclei:
        note("No document with any sentence is selected.")
    if format != "table":
        print_records(format, COLUMNS, map(asdict, nuclei))
    elif nuclei:
        several = nuclei[0].document != nuclei[-1].document
        rows = [asdict(each) | {"place": place(each.line, each.page)} for each in nuclei]
        placed = any(row["place"] for row in rows)
        print_records(format, [*["document"] * several, *["place"] * placed, "text"], rows)
