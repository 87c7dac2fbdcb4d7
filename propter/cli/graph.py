"""`propter export` and `check`."""

import io
import sys

import click

import propter
from propter.cli.options import kb_option
from propter.cli.terminal import printable, write_data


@click.command()
@kb_option
@click.option(
    "--format",
    metavar="FORMAT",
    help="One of nquads, trig, turtle, ntriples, jsonld, graphml, conllu, brat, rs3, nif.  "
    "[default: by the extension of PATH, or nquads]",
)
@click.option(
    "--output",
    metavar="PATH",
    default="-",
    help="The file, or for conllu, brat, rs3 and nif a folder.  [default: standard output]",
)
@click.option("--predictions", is_flag=True, help="Add the model's layers to conllu and brat.")
def export(kb: str | None, format: str | None, output: str, predictions: bool) -> None:
    """Write the whole graph as RDF, its causes as GraphML, or each document as a corpus file."""
    with propter.open(kb) as knowledge_base:
        if output == "-" and sys.stdout.isatty():
            knowledge_base.export(data := io.BytesIO(), format, predictions=predictions)
            write_data(data.getvalue().decode())
        else:
            target = sys.stdout.buffer if output == "-" else output
            knowledge_base.export(target, format, predictions=predictions)


@click.command()
@kb_option
@click.option("--shapes-only", is_flag=True, help="Skip the slower check of consistency.")
def check(kb: str | None, shapes_only: bool) -> None:
    """Validate the graph against its shapes and ontology.

    Consistency with the ontology is checked where Java is present. The exit code is 1 if there is
    a problem.
    """
    with propter.open(kb) as knowledge_base:
        report = knowledge_base.check(consistency=not shapes_only)
    click.echo(printable(str(report)))
    if not report.ok:
        sys.exit(1)
