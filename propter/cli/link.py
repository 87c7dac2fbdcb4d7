"""`propter link`."""

import sys
from typing import Any

import click

import propter
from propter.cli.options import kb_option, model_option, selection_options
from propter.cli.terminal import error, note, printable, write_data


@click.command(short_help="Tie entities to Wikidata, DBpedia or your own RDF file.")
@click.option(
    "--to",
    metavar="wikidata|dbpedia|FILE",
    help="The catalogue. A file is RDF, and needs no network.  [default: wikidata]",
)
@click.option("--drop", is_flag=True, help="Remove the links: those --to one catalogue, or all.")
@click.option("--names", is_flag=True, help="List the names that a service would be sent.")
@click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    default=0.5,
    show_default=True,
    metavar="P",
    help="Leave an entity unlinked below this.",
)
@click.option(
    "--contact",
    metavar="TEXT",
    help="Your email address or web page, which Wikidata requires.  [default: $PROPTER_CONTACT]",
)
@click.option("--search-url", metavar="URL", help="The search API of a mirror of the service.")
@click.option("--sparql-url", metavar="URL", help="The SPARQL endpoint of that mirror.")
@click.option(
    "--timeout", default=65.0, show_default=True, metavar="SECONDS", help="For each request."
)
@click.option("--refresh", is_flag=True, help="Ask again for the replies that are cached.")
@selection_options
@kb_option
@model_option
def link(
    to: str | None, drop: bool, names: bool, kb: str | None, model: str | None, **options: Any
) -> None:
    """Tie entities to the entries of a catalogue, and store the facts about those entries.

    An entity that nothing fits stays unlinked, and links to other catalogues are kept. A service
    is sent only names. Its replies are cached, so the same command resumes a run that stopped.
    """
    from rich.console import Console
    from rich.text import Text

    if drop and names:
        raise click.UsageError("Give --drop or --names, not both.")
    selection = {key: options[key] for key in ("doc", "since", "until", "where")}
    with propter.open(kb, model=model) as knowledge_base:
        if names:
            return write_data("".join(f"{n}\n" for n in knowledge_base.names_to_link(**selection)))
        if drop:
            count = knowledge_base.unlink(to, **selection)
            return note(f"Dropped {count:,} link{'' if count == 1 else 's'}.")
        with Console(stderr=True).status("Linking") as status:
            summary = knowledge_base.link(
                "wikidata" if to is None else to,
                progress=lambda done: status.update(Text(printable(done.waiting or str(done)))),
                **options,
            )
    for problem in summary.problems:
        error(problem)
    note(str(summary))
    if summary.problems:
        sys.exit(1)
