"""Answers "why?" and "what did it lead to?" from the causal links in the graph."""

from bisect import bisect_right
from functools import lru_cache
from math import log
from typing import Literal, NamedTuple

from propter.corpora.overlap import token_f1
from propter.errors import PropterError
from propter.kb.base import Factuality, Graphs
from propter.neural.analysis import parsed
from propter.neural.layers import syntax
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime
from propter.reasoners.factuality import mark_factuality
from propter.reasoners.replies import Answer, Mention, Quote, Reply
from propter.reasoners.search import Candidates, EventSearch
from propter.text.document import CausalLink, Document, Event, Span

Direction = Literal["because", "then"]

LONGEST_QUESTION = 1000  # characters
LEAST_SUPPORT = 0.2  # for an answer to be given
LEAST_FIT = 0.5  # the chance that the event is there, below which it is said not to be
RIVAL_ODDS = 5  # a document that fits this much less than the best is left out
SURE_LINK = 0.4  # a chain follows only links this strong


class Option(NamedTuple):
    iri: str
    link: CausalLink
    support: float


def far_end(link: CausalLink, direction: Direction) -> Span:
    return link.cause if direction == "because" else link.effect


def near_head(link: CausalLink, direction: Direction) -> Span:
    return link.effect_head if direction == "because" else link.cause_head


class Explainer:
    def __init__(self, graphs: Graphs, runtime: Runtime) -> None:
        self.graphs, self.runtime = graphs, runtime
        self.search = EventSearch(graphs, runtime)
        self.stored = lru_cache(32)(lambda name, _version: graphs.document(name, layers=False))

    def document(self, name: str) -> Document:
        return self.stored(name, self.search.version)

    def why(self, question: str, document: str | None = None, depth: int = 1) -> Reply:
        return self.ask(question, document, depth, "because")

    def effects(self, event: str, document: str | None = None, depth: int = 1) -> Reply:
        return self.ask(event, document, depth, "then")

    def ask(self, question: str, document: str | None, depth: int, direction: Direction) -> Reply:
        reading = self.read(question)
        found = self.search.find(reading, document)
        found = [each for each in found if each.fit > found[0].fit - log(RIVAL_ODDS)]
        found = [self.without_contraries(each, reading.document) for each in found]
        answers = [
            self.answer(each.document, option, depth, direction, frozenset())
            for each in found
            for option in self.options(each, direction)
            if option.support >= LEAST_SUPPORT
        ]
        if answers:
            return Reply(question, "answered", answers)
        for name, _, chances in found:
            if sum(chances.values()) >= LEAST_FIT:
                source, head = self.document(name), max(chances, key=lambda each: chances[each])
                event = Mention(name, source.origin, Quote.of(source, sentence_of(source, head)))
                return Reply(question, "no-cause-stated", event=event)
        return Reply(question, "no-such-event")

    def read(self, question: str) -> Reading:
        if len(question) > LONGEST_QUESTION:
            raise PropterError(
                f"The question has {len(question):,} characters; the limit is {LONGEST_QUESTION:,}."
            )
        if not any(letter.isalnum() for letter in question):
            raise PropterError("The question has no words.")
        reading = parsed(Reading.of_line(question, self.runtime), self.runtime)
        syntax.annotate(reading)
        asked = reading.document
        asked.events = [Event(word.span, word.lemma) for word in asked.words if word.upos == "VERB"]
        mark_factuality(asked)
        return reading

    def without_contraries(self, found: Candidates, question: Document) -> Candidates:
        return found

    def options(self, found: Candidates, direction: Direction) -> list[Option]:
        """The links of the matched events, best first. Links that say the same pool their support."""
        source = self.document(found.document)
        options = [
            Option(iri, link, found.chances[near_head(link, direction)] * link.confidence)
            for iri, link in self.links(found.document, list(found.chances), direction)
        ]
        return pooled(source, options, direction)

    def links(
        self, name: str, heads: list[Span], direction: Direction
    ) -> list[tuple[str, CausalLink]]:
        if direction == "because":
            return list(self.graphs.links(name, effect_heads=heads))
        return list(self.graphs.links(name, cause_heads=heads))

    def answer(
        self, name: str, option: Option, depth: int, direction: Direction, seen: frozenset[Span]
    ) -> Answer:
        """`seen` holds the events further up the chain, so that a cycle ends."""
        source, (iri, link, support) = self.document(name), option
        facts = self.graphs.factuality(name, [link.effect_head, link.cause_head])
        actual = Factuality("positive", "actual")
        further: list[Answer] = []
        if depth > 1:
            seen |= {near_head(link, direction)}
            head = link.cause_head if direction == "because" else link.effect_head
            onward = [
                Option(next_iri, next_link, next_link.confidence)
                for next_iri, next_link in self.links(name, [head], direction)
                if not any(far_end(next_link, direction).contains(each) for each in seen)
            ]
            further = [
                self.answer(
                    name, each._replace(support=support * each.support), depth - 1, direction, seen
                )
                for each in pooled(source, onward, direction)
                if each.support >= SURE_LINK
            ]
        return Answer(
            name,
            source.origin,
            Quote.of(source, link.effect),
            Quote.of(source, link.cause),
            link.kind,
            round(support, 2),
            iri,
            evidence(source, link),
            facts.get(link.cause_head, actual).modality,
            facts.get(link.effect_head, actual).modality,
            **{direction: further},
        )


def pooled(source: Document, options: list[Option], direction: Direction) -> list[Option]:
    """One option for each distinct answer, with the support of all that say the same."""
    chosen = []
    while options:
        texts = [source[far_end(option.link, direction)] for option in options]
        agreement = [
            [token_f1(one, other) >= 0.5 or one == other for other in texts] for one in texts
        ]
        totals = [
            sum(o.support for o, agrees in zip(options, row, strict=True) if agrees)
            for row in agreement
        ]
        best = max(range(len(options)), key=lambda at: totals[at] + options[at].support)
        chosen.append(options[best]._replace(support=min(totals[best], 1.0)))
        taken = far_end(options[best].link, direction)
        options = [
            option
            for option, agrees in zip(options, agreement[best], strict=True)
            if not agrees and not far_end(option.link, direction).overlaps(taken)
        ]
    return sorted(chosen, key=lambda option: -option.support)


def sentence_of(source: Document, span: Span) -> Span:
    return source.sentences[bisect_right(source.sentences, span.start, key=lambda s: s.start) - 1]


def evidence(source: Document, link: CausalLink) -> list[Quote]:
    first, second = sorted(sentence_of(source, end) for end in (link.effect, link.cause))
    if source.text[first.end : second.start].strip():
        return [Quote.of(source, first), Quote.of(source, second)]
    return [Quote.of(source, Span(first.start, second.end))]
