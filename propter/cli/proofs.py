"""A proof, as a person reads it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from click import style

from propter.cli.terminal import one_line, place

if TYPE_CHECKING:
    from propter.reasoners.proofs import Grounds, Proof

LONGEST_QUOTE = 300  # characters; JSON has the whole


def proof_lines(proof: Proof) -> Iterator[str]:
    confidence = None if proof.confidence is None else f"{proof.confidence:.2f}"
    source = proof.source and f"from {one_line(proof.source)}"
    details = "".join(f" · {each}" for each in (proof.id, confidence, source) if each)
    yield one_line(proof.claim) + style(details, dim=True)
    for part, quote in proof.quotes.items():
        text = one_line(quote.text)
        text = text[:LONGEST_QUOTE] + (" ..." if text[LONGEST_QUOTE:] else "")
        where = filter(None, [place(quote.line, quote.page), f"{quote.start}-{quote.end}"])
        yield f'  {one_line(part)}: "{text}"' + style(f" ({', '.join(where)})", dim=True)
    if proof.vetoed_by:
        yield style(f"  vetoed by {_stated(proof.vetoed_by)}", fg="yellow")
    if judged := proof.judgement:
        who = f" by {judged.by}" if judged.by else ""
        note = f": {judged.note}" if judged.note else ""
        yield "  " + style(
            one_line(f"{judged.verdict}{who} on {judged.at[:10]}{note}"), fg="yellow"
        )
    if proof.rule:
        yield f"  by {_stated(proof.rule)}"
    for premise in proof.premises:
        first, *rest = proof_lines(premise)
        yield f"  given: {first}"
        yield from (f"  {line}" for line in rest)


def _stated(rule: Grounds) -> str:
    return one_line(f"the rule {rule.name}: {rule.sentence}").removesuffix(":")
