"""`propter enrich`."""

import sys

import click

import propter
from propter.cli.options import kb_option, model_option, settings_options
from propter.cli.terminal import error, note
from propter.settings import Method, Scheme


@click.command(short_help="Learn from your documents, and resolve arguments again.")
@kb_option
@settings_options
@model_option
def enrich(
    kb: str | None, method: Method | None, centering: Scheme | None, model: str | None
) -> None:
    """Learn role patterns and prototype fillers from the stored documents.

    Then run again the layers that depend on them, and those that a new model or a changed option
    affects. Layers from a corpus are left alone. Later ingests use what was learnt.
    """
    from rich.console import Console

    with (
        propter.open(kb, model=model) as knowledge_base,
        Console(stderr=True).status("Learning") as status,
    ):
        summary = knowledge_base.enrich(
            method=method, centering=centering, progress=lambda done: status.update(str(done))
        )
    for problem in summary.problems:
        error(problem)
    note(str(summary))
    if summary.problems:
        sys.exit(1)
