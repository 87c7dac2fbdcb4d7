"""`propter query`."""

import json
import shutil
import sys
from contextlib import suppress
from typing import Any

import click

import propter
from propter.cli.concordance import NARROWEST, concordance_lines
from propter.cli.options import kb_option
from propter.cli.tables import print_spreadsheet, print_table
from propter.cli.terminal import note, write_data
from propter.queries import query_library

TABLES = {"table": print_table, "spreadsheet": print_spreadsheet}
FORMATS = [
    "table",
    "json",
    "csv",
    "tsv",
    "xml",
    "turtle",
    "jsonld",
    "ntriples",
    "rdfxml",
    "spreadsheet",
    "concordance",
]


@click.command(short_help="Run SPARQL, a file of it, or a named query.")
@click.argument("sparql", metavar="SPARQL|FILE.rq|NAME", required=False)
@kb_option
@click.option(
    "--format",
    type=click.Choice(FORMATS),
    metavar="FORMAT",
    help=f"One of {', '.join(FORMATS)}.  [default: table; turtle for a graph]",
)
@click.option(
    "--param",
    "parameters",
    metavar="NAME=VALUE",
    multiple=True,
    help='Fix a variable to text, a number, true, false, an <IRI> or "quoted text".',
)
@click.option(
    "--keyword",
    metavar="COLUMN",
    help="The column that a concordance centres on.  [default: the first with a span]",
)
@click.option(
    "--width",
    metavar="N",
    type=click.IntRange(min=NARROWEST),
    help="The width of a concordance's lines.  [default: the terminal's, or 100]",
)
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=float,
    default=30,
    show_default=True,
    help="Stop the query after so long.",
)
@click.option("--allow-network", is_flag=True, help="Let SERVICE clauses reach other endpoints.")
@click.option(
    "--list", "list_names", is_flag=True, help="List the named queries and their parameters."
)
def query(
    sparql: str | None,
    kb: str | None,
    format: str | None,
    parameters: tuple[str, ...],
    keyword: str | None,
    width: int | None,
    timeout: float,
    allow_network: bool,
    list_names: bool,
) -> None:
    """Run SPARQL, a file of it, or a named query; - is standard input.

    The usual prefixes are declared, and the default graph is the union of all graphs. json, csv,
    tsv and xml are the W3C result formats; spreadsheet is CSV in which no cell is a formula.
    concordance shows each row's span in its context.
    """
    library = query_library()
    if list_names:
        print_table(
            ["name", "description", "parameters"],
            ([name, q.description, ", ".join(q.parameters)] for name, q in library.items()),
        )
        return
    if sparql is None:
        raise click.UsageError("Give SPARQL, a file or a name. --list shows the names.")
    if (keyword or width) and format != "concordance":
        raise click.UsageError("--keyword and --width go with --format concordance.")
    if sparql == "-":
        sparql = sys.stdin.buffer.read().decode("utf-8-sig", "replace")
    bindings = dict(map(_binding, parameters))
    if sparql in library:
        for name, value in library[sparql].default_for(bindings).items():
            note(f"No --param was given, so {name}={value}.")
    with propter.open(kb) as knowledge_base:
        result = knowledge_base.query(
            sparql, bindings, timeout=timeout, allow_network=allow_network
        )
        if format == "concordance":
            width = width or max(shutil.get_terminal_size((100, 0)).columns, NARROWEST)
            lines = knowledge_base.concordance(result, keyword, context=width)
            for line in concordance_lines(lines, width, bold=sys.stdout.isatty()):
                click.echo(line)
            return
    format = format or ("turtle" if result.form == "graph" else "table")
    if format in TABLES:
        TABLES[format](result.columns, (row.values() for row in result))
    else:
        write_data(result.serialize(format).removesuffix("\n") + "\n")


def _binding(parameter: str) -> tuple[str, Any]:
    name, equals, value = parameter.partition("=")
    if not name or not equals:
        raise click.BadParameter(f"{parameter!r} is not NAME=VALUE.", param_hint="--param")
    if value.startswith("<") and value.endswith(">"):
        return name, propter.Iri(value[1:-1])
    with suppress(ValueError, RecursionError):
        if isinstance(parsed := json.loads(value, parse_constant=str), str | int | float):
            return name, parsed
    return name, value
