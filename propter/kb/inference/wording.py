"""What the rules leave to the text: where a quote ends, which event heads it, what is around it."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from propter.text.document import CausalLink, Document, Entity, Event, Span

RETELLINGS = 3  # of an event's earlier mentions, the nearest are paired with each later one
MOST_WORDINGS = 12
CONTEXT = 100  # characters on each side of a cause

_CONNECTIVES = re.compile(
    r"(?:(?:and|but|because(?: of)?|(?:due|owing|thanks) to|as a (?:result|consequence)(?: of)?"
    r"|since|so(?=,| (?:we|i|it|they|he|she|the)\b)|thus|therefore|hence|consequently)\b[\s,]*"
    r"|[\s,;:–—]+)*".replace(" ", r"\s+"),
    re.IGNORECASE,
)
_GOAL = r"\b(?:to|in\s+order|so\s+(?:as|that)|for|lest)\b"
_OPENS_GOAL = re.compile(_GOAL, re.IGNORECASE)
_ENDS_IN_GOAL = re.compile(rf"(?<!due )(?<!owing )(?<!thanks ){_GOAL}\s*$", re.IGNORECASE)
_PURPOSE_ROLES = ("ARGM-PRP", "ARGM-PNC")


class Wording:
    """Uses only the layers that the graph keeps, so a stored document gives the same."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.events = {event.head: event for event in document.events}

    def link(
        self,
        effect: Span | None,
        cause: Span | None,
        effect_head: Span | None,
        cause_head: Span | None,
    ) -> CausalLink | None:
        """Completes a link of which each end has a quote or an event. None if it says nothing."""
        first = self._end(effect, effect_head, cause or cause_head)
        second = self._end(cause, cause_head, effect_head or effect)
        if not first or not second or first[1].overlaps(second[1]):
            return None
        (effect, effect_head), (cause, cause_head) = first, second
        if not cause.contains(effect_head):
            effect = self._without(effect, cause, effect_head)
        cause = self._without(cause, effect_head if cause.contains(effect) else effect, cause_head)
        effect = self._without(effect, cause, effect_head)
        effect, cause = self._trimmed(effect, effect_head), self._trimmed(cause, cause_head)
        return CausalLink(effect, cause, effect_head, cause_head, "inferred", 0.0)

    def retellings(self) -> Iterator[tuple[Span, Span]]:
        """The head of each mention of an event, with those of the mentions just before it."""
        for entity in self.document.entities:
            if entity.type == "event":
                heads = sorted({mention.head for mention in entity.mentions})
                for at, head in enumerate(heads):
                    yield from ((head, each) for each in heads[max(at - RETELLINGS, 0) : at])

    def are_one_event(self, head: Span, other: Span) -> bool:
        entity = self._entities.get(head)
        return entity is not None and entity.type == "event" and entity is self._entities.get(other)

    def is_purpose(self, link: CausalLink) -> bool:
        text, start = self.document.text, link.cause.start
        return bool(
            link.cause_head in self._goals
            or _OPENS_GOAL.match(text, start)
            or _ENDS_IN_GOAL.search(text, max(start - 12, 0), start)
        )

    def around_cause(self, link: CausalLink) -> set[str]:
        """The words around each mention of the cause or its subject, which becomes `_`."""
        event = self._predicate(link.cause_head)
        subjects = [each for each in event.arguments if each.role[-1] in "01"] if event else []
        heads = [link.cause_head, *[each.head for each in sorted(subjects)[:1]]]
        others = {span for head in heads for span in self._namesakes[self._word(head)]}
        for head in heads:
            if entity := self._entities.get(head):
                others.update(mention.span for mention in entity.mentions)
        nearest = sorted(others, key=lambda span: (abs(span.start - link.cause.start), span))
        elsewhere = [span for span in nearest if not span.overlaps(link.cause)]
        opening = " ".join(self.document[link.cause].lower().split()[:3])
        return {f"{opening} _", *map(self._around, [link.cause, *elsewhere[:MOST_WORDINGS]])}

    def sentence(self, span: Span) -> Span:
        sentences = self.document.sentences
        at = bisect_right(sentences, span.start, key=lambda sentence: sentence.start)
        found = sentences[at - 1] if at else span
        return Span(found.start, max(found.end, span.end))

    def _around(self, span: Span) -> str:
        text, (start, end) = self.document.text, self.sentence(span)
        before = text[max(start, span.start - CONTEXT) : span.start]
        after = text[span.end : min(end, span.end + CONTEXT)]
        return " ".join(f"{before} _ {after}".lower().replace("’", "'").split())

    def _end(
        self, quote: Span | None, head: Span | None, other: Span | None
    ) -> tuple[Span, Span] | None:
        if quote and not (head and quote.contains(head)):
            head = self._heads.get(quote) or self._main_event(quote)
        if head is None:
            return None
        content = self._content(head)
        quote = quote or self._clause(head, other)
        return quote, content if quote.contains(content) else head

    def _main_event(self, span: Span) -> Span | None:
        """The event in a span that is no part of another's argument, and covers most of it."""
        heads = self._event_heads
        inside = heads[bisect_left(heads, (span.start,)) : bisect_left(heads, (span.end,))]
        parts = [each.span for head in inside for each in self.events[head].arguments]
        parts = [part for part in parts if not part.contains(span)]

        def rank(head: Span) -> tuple[int, int]:
            start, end = self._clause(head)
            depth = sum(part.contains(head) for part in parts)
            return depth, max(start, span.start) - min(end, span.end)

        return min(inside, key=rank, default=None)

    def _content(self, head: Span) -> Span:
        """What heads "was late" is "late", as in extracted links, unless that loses a denial."""
        event = self.events.get(head)
        if event is None or event.lemma != "be":
            return head
        is_asserted = (event.polarity, event.modality) == ("positive", "actual")
        said = sorted(each.head for each in event.arguments if each.role == "ARG2")
        return said[0] if said and (is_asserted or said[0] in self.events) else head

    def _predicate(self, head: Span) -> Event | None:
        return self._copulas.get(head) or self.events.get(head)

    def _clause(self, head: Span, other: Span | None = None) -> Span:
        """An event with its arguments, but for the one that holds the other end."""
        event, sentence = self._predicate(head), self.sentence(head)
        parts = [self._mentions.get(head, head)]
        parts += [each.span for each in event.arguments] if event else []
        parts = [part for part in parts if not (other and part.overlaps(other))]
        parts = [head, *filter(sentence.contains, parts)]
        return Span(min(part.start for part in parts), max(part.end for part in parts))

    @staticmethod
    def _without(span: Span, other: Span, head: Span) -> Span:
        if not span.overlaps(other) or other.overlaps(head):
            return span
        before = head.start < other.start
        return Span(span.start, other.start) if before else Span(other.end, span.end)

    def _trimmed(self, span: Span, head: Span) -> Span:
        text = self.document.text
        opening = _CONNECTIVES.match(text, span.start, head.start)
        tail = text[head.end : span.end].rstrip(" \n\t.,;:!?(–—-")
        tail = re.sub(r"(?i)[\s,]+(?:because(?:\s+of)?|due\s+to|since|and|so)$", "", tail)
        return Span(opening.end() if opening else span.start, head.end + len(tail))

    def _word(self, head: Span) -> str:
        return self.document[head].lower()

    @cached_property
    def _event_heads(self) -> list[Span]:
        return sorted(self.events)

    @cached_property
    def _copulas(self) -> dict[Span, Event]:
        events = map(self.events.__getitem__, self._event_heads)
        return {self._content(event.head): event for event in events if event.lemma == "be"}

    @cached_property
    def _heads(self) -> dict[Span, Span]:
        """Of fillers and mentions."""
        pairs = [each[1:] for event in self.document.events for each in event.arguments]
        missing = (each for event in self.document.events for each in event.missing)
        pairs += [each.filler for each in missing if each.filler]
        pairs += [mention for entity in self.document.entities for mention in entity.mentions]
        return dict(sorted(pairs))

    @cached_property
    def _entities(self) -> dict[Span, Entity]:
        return {each.head: entity for entity in self.document.entities for each in entity.mentions}

    @cached_property
    def _mentions(self) -> dict[Span, Span]:
        mentions = [mention for entity in self.document.entities for mention in entity.mentions]
        return {head: span for span, head in sorted(mentions)}

    @cached_property
    def _namesakes(self) -> dict[str, list[Span]]:
        found = defaultdict(list)
        for head, span in self._mentions.items():
            found[self._word(head)].append(span)
        return found

    @cached_property
    def _goals(self) -> set[Span | None]:
        roles = (each for event in self.document.events for each in event.arguments)
        goals: set[Span | None] = {each.head for each in roles if each.role in _PURPOSE_ROLES}
        for relation in self.document.relations:
            if relation.sense.startswith("Contingency.Purpose"):
                is_first = "Arg1" in relation.sense
                goals.add(self._main_event(relation.first if is_first else relation.second))
        return goals | {self._content(goal) for goal in goals if goal}
