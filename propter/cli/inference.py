"""`propter infer` and `explain`, and the commands that judge links."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

import click

import propter
from propter.cli.options import Command, format_option, kb_option, rules_option
from propter.cli.proofs import proof_lines
from propter.cli.tables import print_records
from propter.cli.terminal import note as say
from propter.cli.terminal import one_line

if TYPE_CHECKING:
    from propter.kb.inference.judging import Judgement


def judging_options(command: Command) -> Command:
    for option in (
        click.option("--note", metavar="TEXT", help="Your grounds."),
        click.option("--by", metavar="NAME", help="Who judges.  [default: your login name]"),
        kb_option,
        click.argument("link"),
    ):
        command = option(command)
    return command


@click.command(short_help="Run the rules again, and show what each adds.")
@kb_option
@rules_option
@click.option("--drop-rules", is_flag=True, help="Drop your own rules.")
@click.option("--off", metavar="NAME", multiple=True, help="Switch a rule off; may be repeated.")
@click.option("--on", metavar="NAME", multiple=True, help="Switch a rule on again.")
@format_option
def infer(
    kb: str | None,
    rules: str | None,
    drop_rules: bool,
    off: tuple[str, ...],
    on: tuple[str, ...],
    format: str,
) -> None:
    """Run all rules again on every document, and show what each adds.

    The rules in --rules take the place of your earlier ones. What the options choose stays in force
    for later ingests. A rule that is broken or does not end is named, and nothing changes.
    """
    from rich.console import Console

    with propter.open(kb) as knowledge_base, Console(stderr=True).status("Running the rules"):
        summary = knowledge_base.infer(rules, drop_rules=drop_rules, off=off, on=on)
    columns = ["rule", "origin", "active", "links", "vetoes", "triples"]
    print_records(format, columns, (each._asdict() for each in summary.rules))
    say(str(summary))


@click.command(short_help="Show the proof of a link.")
@click.argument("link")
@kb_option
@click.option("--json", "as_json", is_flag=True, help="Print the proof as JSON.")
def explain(link: str, kb: str | None, as_json: bool) -> None:
    """Show the rule and premises of LINK, down to quotes. LINK is its id or IRI."""
    with propter.open(kb) as knowledge_base:
        proof = knowledge_base.explain(link)
    click.echo(json.dumps(proof.to_dict(), indent=2) if as_json else "\n".join(proof_lines(proof)))


@click.command(short_help="Say that a link is right.")
@judging_options
def confirm(link: str, kb: str | None, by: str | None, note: str | None) -> None:
    """Say that LINK is right: it becomes certain, whatever rules and later models say.

    LINK is the id or IRI that `why` shows. The judgement outlasts edits to the file.
    """
    with propter.open(kb) as knowledge_base:
        _report("Confirmed", knowledge_base.confirm(link, by, note))


@click.command(short_help="Say that a link is wrong.")
@judging_options
def reject(link: str, kb: str | None, by: str | None, note: str | None) -> None:
    """Say that LINK is wrong: it answers no more, nor do links that repeat it or follow from it.

    LINK is the id or IRI that `why` shows. The judgement outlasts edits to the file.
    """
    with propter.open(kb) as knowledge_base:
        _report("Rejected", knowledge_base.reject(link, by, note))


@click.command(short_help="Take back a judgement.")
@click.argument("link")
@kb_option
def withdraw(link: str, kb: str | None) -> None:
    """Take back the judgement of LINK. The id of the judgement itself will do too."""
    with propter.open(kb) as knowledge_base:
        judgement = knowledge_base.withdraw(link)
    _report(f"No longer {judgement.verdict}", judgement)


@click.command(short_help="List what has been confirmed and rejected.")
@kb_option
@click.option("--doc", metavar="NAME", multiple=True, help="Only this document; may be repeated.")
@format_option
def judgements(kb: str | None, doc: tuple[str, ...], format: str) -> None:
    """List what has been confirmed and rejected. One whose quotes have left the text is idle."""
    with propter.open(kb) as knowledge_base:
        records = [each.to_dict() for each in knowledge_base.judgements(doc)]
    columns = ["id", "document", "verdict", "effect", "cause", "idle", "by", "at", "note"]
    print_records(format, columns, records)


def _report(what: str, judgement: Judgement) -> None:
    effect, cause = one_line(judgement.effect), one_line(judgement.cause)
    say(f'{what}: "{cause}" as the cause of "{effect}", in {one_line(judgement.document)}.')
    if (others := len(judgement.links) - 1) > 0:
        say(f"Other links that say the same: {others:,}.")
