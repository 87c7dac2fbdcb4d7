"""A reply of `why` or `effects`, as a person reads it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from click import style

from propter.cli.proofs import proof_lines
from propter.cli.terminal import one_line, place

if TYPE_CHECKING:
    from propter.reasoners.replies import Answer, Quote, Reply


class View(NamedTuple):
    end: Literal["cause", "effect"]  # the end of a link that answers
    chain: Literal["because", "then"]


CAUSES, EFFECTS = View("cause", "because"), View("effect", "then")

LONGEST_QUOTE = 1000  # characters; --json has the whole
UNASSERTED = {
    "possible": "as a possibility",
    "conditional": "under a condition",
    "future": "as yet to come",
    "required": "as a requirement",
    "intended": "as an intention",
    "asked": "in a question",
}


def reply_lines(reply: Reply, view: View) -> Iterator[str]:
    if reply.status == "error":
        yield style(one_line(reply.message or ""), fg="red")
    elif reply.status == "no-such-event":
        yield "No such event was found in the text."
    elif reply.status == "no-cause-stated":
        yield f"The text tells of this, but no {view.end} of it was found."
        if event := reply.event:
            yield style(f"  {_citation(event.origin or event.document, event.sentence)}", dim=True)
            yield f"  {_quoted(event.sentence)}"
    else:
        yield from _by_document(reply.answers, view)
    for answer in reply.supposed:
        yield ""
        yield from _tree(answer, view, "", "Only supposed: ", is_quiet=True)
    for quote in reply.ruled_out:
        yield from ("", style("Ruled out: ", dim=True) + one_line(quote.text))


def _by_document(answers: list[Answer], view: View) -> Iterator[str]:
    groups: dict[str, list[Answer]] = {}
    for answer in answers:
        groups.setdefault(answer.document, []).append(answer)
    if len(groups) > 1:
        yield f"{len(groups)} documents answer this. --doc NAME asks one of them."
    for name, (best, *further) in groups.items():
        if len(groups) > 1:
            yield from ("", style(f"In {one_line(name)}:", underline=True))
        yield from _tree(best, view, "", "", is_quiet=False)
        if further:
            yield ""
        for answer in further:
            yield from _tree(answer, view, "", "Also: ", is_quiet=True)


def _tree(answer: Answer, view: View, indent: str, lead: str, is_quiet: bool) -> Iterator[str]:
    quote: Quote = getattr(answer, view.end)
    citation = _citation(answer.origin or answer.document, quote)
    yield indent + style(lead, dim=True) + style(one_line(quote.text), bold=not is_quiet)
    indent += "  "
    facts = [answer.kind, answer.judgement, f"{answer.confidence:.2f}", citation, answer.id]
    yield indent + style(" · ".join(filter(None, facts)), dim=True)
    if answer.claimed_by:
        yield indent + style(f"According to {one_line(answer.claimed_by.text)}.", fg="yellow")
    if answer.stance == "likely":
        yield indent + style("The text gives this as likely, not as certain.", fg="yellow")
    meant = {
        one_line(each.pronoun.text).lower(): re.sub(r"['’]s$", "", each.means.text)
        for each in answer.referents
    }
    if meant:
        yield indent + "; ".join(f"{word} = {one_line(means)}" for word, means in meant.items())
    for end, modality in (("cause", answer.cause_modality), ("effect", answer.effect_modality)):
        if modality in UNASSERTED:
            caveat = f"The text gives the {end} only {UNASSERTED[modality]}."
            yield indent + style(caveat, fg="yellow")
    for evidence in () if is_quiet else answer.evidence:
        where = place(evidence.line, evidence.page)
        is_elsewhere = where and not evidence.start <= quote.start < evidence.end
        yield indent + _quoted(evidence) + (style(f" ({where})", dim=True) if is_elsewhere else "")
    if answer.proof:
        yield from (f"{indent}| {line}" for line in proof_lines(answer.proof))
    for onward in getattr(answer, view.chain):
        yield from _tree(onward, view, indent, f"{view.chain}: ", is_quiet)


def _citation(file: str, quote: Quote) -> str:
    return ", ".join(filter(None, [one_line(file), place(quote.line, quote.page)]))


def _quoted(quote: Quote) -> str:
    text = one_line(quote.text)
    return f'"{text[:LONGEST_QUOTE]}"' + (" ..." if text[LONGEST_QUOTE:] else "")
