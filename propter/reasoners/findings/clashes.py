"""Causes, and orders in time, that cannot all hold within one document."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from propter.reasoners.findings.results import Contradiction
from propter.reasoners.findings.survey import Source
from propter.reasoners.findings.vocabulary import (
    CAUSING,
    MISHAPS,
    PROVISIONAL,
    REASON_MARKERS,
    VAGUE,
)
from propter.reasoners.findings.wording import CONTENT
from propter.reasoners.rulings import RuledOut, ruled_out
from propter.reasoners.time.closure import Closure, order_conflicts
from propter.text.document import CausalLink, Span
from propter.text.times import STATED

SURE = 0.5
FEEDBACK = re.compile(
    r"\b(?:in turn|further|more|again|loop|cycle|circle|spiral|feedback|wors)", re.I
)


class Given(NamedTuple):
    """A cause that the text states in so many words."""

    link: CausalLink
    cause: frozenset[str]  # stems
    effect: frozenset[str]
    sentence: Span


def clashes(source: Source) -> list[Contradiction]:
    rulings = ruled_out(source.plain)
    given = list(given_causes(source, rulings))
    return [
        *given_and_ruled_out(source, given, rulings),
        *circles(source, given),
        *disorders(source, given),
    ]


def given_causes(source: Source, rulings: list[RuledOut]) -> Iterator[Given]:
    """A veto is often the very contradiction, so vetoed links count. Rejected ones do not."""
    vetoed = set(source.vetoed)
    found = source.survey.graphs.every_link(source.name) if vetoed else []
    links = [link for _, link in source.links]
    links += [link for _, link in found if (link.effect, link.cause) in vetoed]
    denials = {each.sentence for each in rulings}
    for link in sorted(links, key=lambda link: -link.confidence):
        if link.stance in ("likely", "supposed") or source.sentence(link.cause) in denials:
            continue
        if link.kind != "explicit" or not (
            is_sure(source, link) or source.wording.spells_out(link)
        ):
            continue
        sentence = source.sentence(link.cause)
        if source.is_actual(link) and not is_provisional(source, sentence):
            yield Given(link, stems(source, link.cause), stems(source, link.effect), sentence)


def is_provisional(source: Source, sentence: Span) -> bool:
    """A cause that was only held at the time, and then given up, is no contradiction."""
    return not PROVISIONAL.isdisjoint(
        source.wording.stems[w] for w in source.wording.within(sentence)
    )


def is_sure(source: Source, link: CausalLink) -> bool:
    wording = source.wording
    return link.confidence >= SURE and any(
        wording.stems[word] in CAUSING or wording.forms[word] in REASON_MARKERS
        for word in wording.within(source.sentence(link.cause))
    )


def stems(source: Source, span: Span) -> frozenset[str]:
    wording = source.wording
    words = [word for word in wording.within(span) if wording.tags[word] in (*CONTENT, "NUM")]
    denial = ["not"] * any(map(wording.is_negated, words))
    return frozenset([*denial, *(wording.stems[word] for word in words)])


def is_same(one: frozenset[str], other: frozenset[str]) -> bool:
    """One says all that the other does: "the full disk" and "the log disk was full"."""
    less, more = sorted((one - VAGUE or one, other - VAGUE or other), key=len)
    return (
        bool(less)
        and less <= more
        and 2 * len(less) >= len(more)
        and ("not" in less) == ("not" in more)
    )


def given_and_ruled_out(
    source: Source, given: list[Given], rulings: list[RuledOut]
) -> Iterator[Contradiction]:
    for ruling in rulings:
        cause = stems(source, ruling.cause)
        effect = stems(source, ruling.effect) if ruling.effect else frozenset()
        for each in given:
            is_about_it = (
                effect <= VAGUE | MISHAPS or each.effect <= VAGUE or is_same(effect, each.effect)
            )
            if each.sentence != ruling.sentence and is_same(cause, each.cause) and is_about_it:
                sides = [("given as a cause", each.link.cause), ("ruled out", ruling.cause)]
                yield Contradiction("ruled-out", [source.statement(*side) for side in sides])
                break


def circles(source: Source, given: list[Given]) -> Iterator[Contradiction]:
    """A causes B and B causes A, where the text does not tell of a feedback loop."""
    by_effect: dict[str, list[Given]] = defaultdict(list)
    for each in given:
        for stem in each.effect:
            by_effect[stem].append(each)
    reported = set()
    for one in given:
        for other in dict.fromkeys(each for stem in sorted(one.cause) for each in by_effect[stem]):
            pair = one.sentence, other.sentence
            if one.sentence >= other.sentence or pair in reported or is_same(one.cause, one.effect):
                continue
            is_reversed = is_same(one.cause, other.effect) and is_same(one.effect, other.cause)
            if is_reversed and not any(FEEDBACK.search(source.plain[each]) for each in pair):
                reported.add(pair)
                cause = source.statement("given as the cause", one.link.cause)
                effect = source.statement("given as the effect", other.link.effect)
                yield Contradiction("circular", [cause, effect])


def disorders(source: Source, given: list[Given]) -> Iterator[Contradiction]:
    """An order that runs in a circle, and a cause that begins after its effect."""
    document = source.having("time")
    times = {time.span for time in document.times}
    stated = [link for link in document.order if link.confidence >= STATED]
    # Times alone never clash, and roles are slow to read.
    is_ordered = any(times.isdisjoint((link.first, link.second)) for link in stated)
    for conflict in order_conflicts(source.having("roles")) if is_ordered else ():
        sides = [
            source.statement(f"{link.order} {named(source, link.second)}", link.first)
            for link in conflict
            if link.first
        ]
        if len(sides) > 1:
            yield Contradiction("order", sides)
    if not (stated and given):
        return
    closure = Closure(document)
    for each in given:
        if closure.begins_before(each.link.effect_head, each.link.cause_head):
            ends = [
                ("given as a cause", each.link.cause),
                ("its effect, dated earlier", each.link.effect),
            ]
            yield Contradiction("order", [source.statement(*end) for end in ends])


def named(source: Source, end: Span | None) -> str:
    return f'"{source.plain[end]}"' if end else "the document's date"
