"""Shares the probability among the replies to a question: each link, no cause, no such event."""

from typing import NamedTuple

import numpy as np

from propter.corpora.overlap import RIGHT, token_f1
from propter.neural.matching import AS_CAUSE, ASKED, UNCAUSED
from propter.reasoners.replies import Direction
from propter.reasoners.search import Candidates
from propter.text.document import CausalLink, Document, Span

Links = list[tuple[str, CausalLink]]  # each with its IRI

CONFIRMED_ODDS = 20  # a user's word against the model's
MOST_OPTIONS = 16


class Option(NamedTuple):
    iri: str
    link: CausalLink
    support: float


class Verdict(NamedTuple):
    options: list[Option]  # best first
    absence: float  # the chance that the document has no such event


def far_end(link: CausalLink, direction: Direction) -> Span:
    return link.cause if direction == "because" else link.effect


def near_head(link: CausalLink, direction: Direction) -> Span:
    return link.effect_head if direction == "because" else link.cause_head


def weigh_causes(source: Document, found: Candidates, heads: list[Span], links: Links) -> Verdict:
    """`links` explain the events with these heads. "No such event" has odds of one."""
    asked = {head: found.odds(head, ASKED) for head in heads}
    explained = dict.fromkeys(heads, 0.0)
    weights = []
    for _, link in links:
        suitability = found.odds(link.cause_head, AS_CAUSE)
        if link.confidence == 1:
            suitability = CONFIRMED_ODDS * max(suitability, 1)
        weights.append(asked[link.effect_head] * link.confidence * suitability)
        explained[link.effect_head] += link.confidence
    uncaused = sum(
        asked[head] * max(1 - explained[head], 0) * found.odds(head, UNCAUSED) for head in heads
    )
    total = sum(weights) + uncaused + 1
    options = [Option(*each, weight / total) for each, weight in zip(links, weights, strict=True)]
    return Verdict(pooled(source, options, "because"), 1 / total)


def weigh_effects(
    source: Document, found: Candidates, heads: list[Span], links: Links, same: list[Span]
) -> Verdict:
    """An event may have many effects, so they do not compete. `same` retell the likeliest."""
    asked = {head: found.odds(head, ASKED) for head in heads}
    total = sum(asked.values()) + 1
    asked |= dict.fromkeys(same, asked[heads[0]])
    options = [
        Option(iri, link, asked[link.cause_head] * link.confidence / total) for iri, link in links
    ]
    return Verdict(pooled(source, options, "then"), 1 / total)


def pooled(source: Document, options: list[Option], direction: Direction) -> list[Option]:
    """One option for each distinct answer, with the support of all that say the same."""
    options = sorted(options, key=lambda option: -option.support)[:MOST_OPTIONS]
    ends = [far_end(option.link, direction) for option in options]
    same = np.array(
        [[a == b or token_f1(source[a], source[b]) >= RIGHT for b in ends] for a in ends], bool
    ).reshape(len(ends), len(ends))
    is_doubted = np.array([option.link.is_doubted for option in options], bool)
    same &= is_doubted[:, None] == is_doubted
    support, chosen = np.array([option.support for option in options]), []
    while support.any():
        totals = same @ support * (support > 0)
        best = int((totals + support).argmax())
        chosen.append(options[best]._replace(support=min(float(totals[best]), 1.0)))
        support[same[best] | [end.overlaps(ends[best]) for end in ends]] = 0
    return sorted(chosen, key=lambda option: -option.support)
