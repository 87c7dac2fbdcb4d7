"""`propter ingest`."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

import propter
from propter.cli.options import (
    kb_option,
    model_option,
    reading_options,
    rules_option,
    settings_options,
)
from propter.cli.terminal import error, note


@click.command(short_help="Read files and folders into a knowledge base.")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@kb_option
@click.option("--name", metavar="NAME", help="The name for a single file, or standard input.")
@click.option("--replace", is_flag=True, help="Let a different file take a document's name.")
@reading_options
@settings_options
@rules_option
@click.option("--gold-only", is_flag=True, help="Store a corpus's own layers, and run no model.")
@click.option(
    "--predict",
    metavar="LAYER",
    multiple=True,
    help="Also predict a layer that has gold, to compare the two by query; may be repeated.",
)
@click.option("--tokens", is_flag=True, help="Store the words of plain text, with their syntax.")
@click.option(
    "--language", metavar="CODE", help="The language of annotated files.  [default: detected]"
)
@click.option("--base", metavar="IRI", help="The base IRI of a new knowledge base.")
@model_option
def ingest(
    paths: tuple[str, ...],
    kb: str | None,
    base: str | None,
    model: str | None,
    rules: str | None,
    **options: Any,
) -> None:
    """Read files, folders or globs into a knowledge base; - is standard input.

    Only new and changed documents are analysed. What cannot be read is named, the rest is still
    stored, and the exit code is 1. After Ctrl-C, the same command goes on where it stopped.

    Annotated corpora (CoNLL-U, CoNLL-2012, PDTB, DISRPT, RST, TimeML, brat, FrameNet, NIF) keep
    their layers as gold, and the model fills the others.
    """
    with propter.open(kb, base=base, model=model) as knowledge_base:
        summary = ingest_with_progress(knowledge_base, paths, **options)
        note(str(summary))
        knowledge_base.use_rules(rules)
    if summary.problems:
        sys.exit(1)


def ingest_with_progress(
    knowledge_base: "propter.KnowledgeBase", paths: Sequence[str], **options: Any
) -> "propter.IngestSummary":
    """Names each problem as it turns up, under a progress bar where a terminal shows one."""
    reported = 0

    def report(summary: "propter.IngestSummary") -> None:
        nonlocal reported
        for problem in summary.problems[reported:]:
            error(problem)
        reported = len(summary.problems)
        draw(summary)

    is_typing = "-" in paths and sys.stdin.isatty()
    with _progress_bar(visible=sys.stderr.isatty() and not is_typing) as draw:
        report(summary := knowledge_base.ingest(paths, progress=report, **options))
    return summary


@contextmanager
def _progress_bar(visible: bool) -> Iterator[Callable[["propter.IngestSummary"], None]]:
    if not visible:
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    counts = "{task.completed:,} of {task.total:,} files, {task.fields[words]:,} words"
    columns = ("Reading", BarColumn(), counts, TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=0, words=0)
        yield lambda summary: bar.update(
            task, total=summary.files, completed=summary.files_done, words=summary.words
        )
