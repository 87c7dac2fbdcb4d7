"""Moves annotations: to another copy of their text, or onto the words that head them."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from propter.text.document import (
    UNATTACHED,
    Argument,
    CausalLink,
    Document,
    Entity,
    Event,
    Mention,
    Span,
)

Value = TypeVar("Value")
USUAL = ("positive", "actual")
Move = Callable[[Span], Span]


def moved(value: Value, move: Move) -> Value:
    """A copy of any annotation, or list of them, with each of its spans moved."""
    each: Any = value
    if isinstance(each, Span):
        each = move(each)
    elif isinstance(each, list | tuple):
        parts = [moved(part, move) for part in each]
        each = getattr(each, "_make", type(each))(parts)
    elif is_dataclass(each) and not isinstance(each, type):
        each = replace(each, **{f.name: moved(getattr(each, f.name), move) for f in fields(each)})
    return each  # type: ignore[no-any-return]


def squeezed(text: str) -> str:
    return "".join(text.split())


def alignment(text: str, target: str, skipped: int = 0) -> Move:
    """For texts that differ only in space, once so many characters of `target` are skipped."""
    before, after = (
        [at for at, character in enumerate(each) if not character.isspace()]
        for each in (text, target)
    )

    def move(span: Span) -> Span:
        first = min(bisect_left(before, span.start), len(before) - 1)
        last = max(bisect_left(before, span.end) - 1, first)
        return Span(after[skipped + first], after[skipped + last] + 1)

    return move


def trimmed(text: str, span: Span) -> Span:
    """Without the space at its ends; empty if it is all space."""
    words = text[span.start : span.end]
    start = span.start + len(words) - len(words.lstrip())
    return Span(start, start + len(words.strip()))


def cover(spans: list[Span]) -> Span:
    return Span(min(span.start for span in spans), max(span.end for span in spans))


def head_of(document: Document, span: Span) -> Span:
    """The first word that depends on none within the span, punctuation last.

    Without a tree, a span is its own head.
    """
    start, end = (bisect_left(document.words, at, key=lambda word: word.span.start) for at in span)
    tops = [word for word in document.words[start:end] if not start <= word.head < end]
    if not tops or tops[0].head == UNATTACHED:
        return span
    return min(tops, key=lambda word: word.upos == "PUNCT").span


def settle_heads(document: Document, words: set[Span], find_head: Move) -> None:
    """Gives a head word to each event, argument and mention that a corpus marks only by a span."""

    def head(span: Span) -> Span:
        return span if span in words else find_head(span)

    def mention(each: Mention) -> Mention:
        return Mention(each.span, head(each.head))

    def link(each: CausalLink) -> CausalLink:
        effect, cause = head(each.effect_head), head(each.cause_head)
        if effect == cause:  # one span holds the other
            effect = head(_outside(each.effect, each.cause))
            cause = head(_outside(each.cause, each.effect))
        return each._replace(effect_head=effect, cause_head=cause)

    document.entities = [
        Entity(entity.type, sorted(set(map(mention, entity.mentions))))
        for entity in document.entities
    ]
    document.centering = [
        each._replace(
            forward=tuple(map(mention, each.forward)),
            backward=each.backward and mention(each.backward),
        )
        for each in document.centering
    ]
    document.causes = [
        each for each in map(link, document.causes) if each.effect_head != each.cause_head
    ]
    heads = {event.head: head(event.head) for event in document.events}
    times = {time.span for time in document.times}
    document.tenses = list({heads.get(each.head): each for each in document.tenses}.values())
    document.tenses = moved(document.tenses, lambda span: heads.get(span, span))
    document.order = moved(document.order, lambda s: s if s in times else heads.get(s, s))
    events: dict[Span, Event] = {}
    for event in sorted(document.events, key=lambda event: bool(event.roleset or event.arguments)):
        if event.head != heads[event.head]:
            event = replace(event, head=heads[event.head])
            event.lemma = document[event.head].lower()
        event.arguments = [Argument(role, span, head(top)) for role, span, top in event.arguments]
        if (other := events.get(event.head)) and (event.polarity, event.modality) == USUAL:
            event.polarity, event.modality = other.polarity, other.modality
        events[event.head] = event
    document.events = sorted(events.values(), key=lambda event: event.head)


def _outside(span: Span, other: Span) -> Span:
    """The longer part of `span` that lies beside `other`, or all of it if there is none."""
    parts = Span(span.start, min(other.start, span.end)), Span(max(other.end, span.start), span.end)
    longer = max(parts, key=lambda part: part.end - part.start)
    return longer if longer.end > longer.start else span
