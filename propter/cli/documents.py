"""`propter docs`, `show` and `remove`."""

import click

import propter
from propter.cli.layers import DEFAULT_LAYERS, LAYERS, document_lines
from propter.cli.options import format_option, kb_option
from propter.cli.tables import print_records
from propter.cli.terminal import note, one_line, write_data

COLUMNS = ["name", "title", "date", "words", "origin"]


@click.command()
@kb_option
@format_option
def docs(kb: str | None, format: str) -> None:
    """List the documents."""
    with propter.open(kb) as knowledge_base:
        records = knowledge_base.docs()
    columns = COLUMNS if format == "table" else [*COLUMNS, "iri"]
    rows = [{column: getattr(record, column) for column in columns} for record in records]
    print_records(format, columns, rows)


@click.command()
@click.argument("name")
@kb_option
@click.option(
    "--layer",
    "layers",
    type=click.Choice(list(LAYERS)),
    metavar="LAYER",
    multiple=True,
    help=f"One of {', '.join(LAYERS)}; may be repeated.  [default: {', '.join(DEFAULT_LAYERS)}]",
)
@click.option("--text", is_flag=True, help="Print only the stored text, which offsets refer to.")
def show(name: str, kb: str | None, layers: tuple[str, ...], text: bool) -> None:
    """Print a document with its layers."""
    with propter.open(kb) as knowledge_base:
        document = knowledge_base.document(name)
    if text:
        write_data(document.text)
    else:
        click.echo("\n".join(document_lines(document, layers or DEFAULT_LAYERS)))


@click.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@kb_option
def remove(names: tuple[str, ...], kb: str | None) -> None:
    """Remove documents. Their files are left alone.

    The name of a CSV or JSON Lines file stands for all its rows.
    """
    with propter.open(kb) as knowledge_base:
        for name in knowledge_base.remove(*names):
            note(f"Removed {one_line(name)}.")
