"""`propter causes`, `propter contradictions` and `propter unexplained`."""

from __future__ import annotations

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any, TypeVar

import click

import propter
from propter.cli.options import format_option, kb_option, selection_options
from propter.cli.tables import print_records
from propter.cli.terminal import note, one_line, place, printable

if TYPE_CHECKING:
    from propter.reasoners.findings.results import Contradiction, RecurringCause, Unexplained
    from propter.reasoners.replies import Quote

Finding = TypeVar("Finding", "RecurringCause", "Contradiction", "Unexplained")
Rows = Iterator[dict[str, object]]

PLACE = ["document", "start", "end", "line", "page"]
CAUSE_COLUMNS = [
    *("rank", "label", "documents", "links", "cause", "effect"),
    *("confidence", "stance", "claimed_by", "date"),
]
LONGEST_QUOTE = 300  # characters; the other formats have the whole
HEADINGS = {
    "denied": "Both asserted and denied",
    "ruled-out": "Both given as a cause and ruled out",
    "circular": "Each given as the cause of the other",
    "order": "An order that cannot hold",
}

limit_option = click.option(
    "--limit",
    "-n",
    type=click.IntRange(min=0),
    default=20,
    metavar="N",
    help="At most so many; 0 for all.  [default: 20]",
)


@click.command(short_help="List the causes that recur, grouped by meaning.")
@click.argument("topic", required=False)
@kb_option
@limit_option
@click.option(
    "--quotes",
    type=click.IntRange(min=0),
    default=3,
    metavar="N",
    help="In the table, quote so many links of each cause.  [default: 3]",
)
@selection_options
@format_option
def causes(
    topic: str | None, kb: str | None, limit: int, quotes: int, format: str, **selection: Any
) -> None:
    """List the causes that recur, grouped by meaning, those in most documents first.

    With a TOPIC, such as "what keeps breaking our deploys?", only the causes of such effects.
    """
    with _reading(kb) as knowledge_base:
        found = knowledge_base.causes(topic, limit=limit or None, **selection)
    _print(found, format, lambda each: _show_cause(each, quotes), CAUSE_COLUMNS, _cause_rows(found))
    if not found:
        note("No cause of such an effect was found." if topic else "No cause was found.")


@click.command(short_help="Find statements that cannot all hold.")
@kb_option
@selection_options
@format_option
def contradictions(kb: str | None, format: str, **selection: Any) -> None:
    """Find statements that cannot all hold.

    These are an event both asserted and denied, a cause both given and ruled out, two things that
    are each given as the cause of the other, and an impossible order.
    """
    with _reading(kb) as knowledge_base:
        found = knowledge_base.contradictions(**selection)
    columns = ["number", "kind", "stance", "quote", "sentence"]
    _print(found, format, _show_contradiction, columns, _contradiction_rows(found))
    if not found:
        note("No contradiction was found.")


@click.command(short_help="List events that call for a cause and have none.")
@kb_option
@limit_option
@selection_options
@format_option
def unexplained(kb: str | None, limit: int, format: str, **selection: Any) -> None:
    """List events that call for a cause and have none, the most pressing first."""
    with _reading(kb) as knowledge_base:
        found = knowledge_base.unexplained(limit=limit or None, **selection)
    rows = (
        vars(each) | vars(each.event) | {"event": each.event.text, "sentence": each.sentence.text}
        for each in found
    )
    _print(found, format, _show_unexplained, ["score", "event", "predicate", "sentence"], rows)
    if not found:
        note("No unexplained event was found.")


@contextmanager
def _reading(kb: str | None) -> Iterator[propter.KnowledgeBase]:
    waiting: AbstractContextManager[object] = nullcontext()
    if sys.stderr.isatty():
        from rich.console import Console

        waiting = Console(stderr=True).status("Going through the documents; next time is quicker")
    with propter.open(kb) as knowledge_base, waiting:
        yield knowledge_base


def _print(
    found: Sequence[Finding],
    format: str,
    show: Callable[[Finding], None],
    columns: list[str],
    rows: Rows,
) -> None:
    """JSON nests the quotes of a finding; CSV has a row for each."""
    if format != "table":
        records = (each.to_dict() for each in found) if format == "json" else rows
        return print_records(format, [*columns, *PLACE], records)
    for number, each in enumerate(found):
        if number:
            click.echo()
        show(each)


def _cause_rows(found: list[RecurringCause]) -> Rows:
    for rank, cause in enumerate(found, 1):
        for each in cause.instances:
            texts: dict[str, object] = {
                "rank": rank,
                "cause": each.cause.text,
                "effect": each.effect.text,
            }
            texts["claimed_by"] = each.claimed_by and each.claimed_by.text
            yield vars(cause) | vars(each) | vars(each.cause) | texts


def _contradiction_rows(found: list[Contradiction]) -> Rows:
    for number, contradiction in enumerate(found, 1):
        for each in contradiction.statements:
            texts = {"quote": each.quote.text, "sentence": each.sentence.text}
            yield (
                {"number": number, "kind": contradiction.kind}
                | vars(each)
                | vars(each.quote)
                | texts
            )


def _show_cause(cause: RecurringCause, quotes: int) -> None:
    counts = f"{_counted(cause.documents, 'document')}, {_counted(cause.links, 'link')}"
    _line(f"{cause.label}  ({counts})", bold=True)
    for each in cause.instances[:quotes]:
        remarks = ["likely"] * (each.stance == "likely")
        remarks += [f"according to {one_line(each.claimed_by.text)}"] if each.claimed_by else []
        remark = f"  ({', '.join(remarks)})" if remarks else ""
        _line(f"{_quoted(each.cause)} → {_quoted(each.effect)}{remark}", 2)
        _cite(each.origin or each.document, each.cause, 4)


def _show_contradiction(contradiction: Contradiction) -> None:
    _line(HEADINGS[contradiction.kind], bold=True)
    for each in contradiction.statements:
        _line(f"{each.stance}: {one_line(each.quote.text)}", 2)
        _in_sentence(each.quote, each.sentence, 4)
        _cite(each.origin or each.document, each.quote, 4)


def _show_unexplained(gap: Unexplained) -> None:
    _line(f"{gap.score:.2f}  {one_line(gap.event.text)}", bold=True)
    _in_sentence(gap.event, gap.sentence, 6)
    _cite(gap.origin or gap.document, gap.event, 6)


def _in_sentence(quote: Quote, sentence: Quote, indent: int) -> None:
    if sentence.text.rstrip(".") != quote.text:
        _line(_quoted(sentence), indent)


def _cite(file: str, quote: Quote, indent: int) -> None:
    citation = ", ".join(filter(None, [one_line(file), place(quote.line, quote.page)]))
    click.secho(" " * indent + citation, dim=True)


def _line(text: str, indent: int = 0, bold: bool = False) -> None:
    """Wrapped to fit a terminal; else whole, as `grep` wants it."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    margin = " " * indent
    wrapped = textwrap.fill(
        printable(text), width, initial_indent=margin, subsequent_indent=margin + " "
    )
    click.secho(wrapped, bold=bold)


def _quoted(quote: Quote) -> str:
    text = one_line(quote.text)
    return f'"{text[:LONGEST_QUOTE]}"' + (" ..." if text[LONGEST_QUOTE:] else "")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
