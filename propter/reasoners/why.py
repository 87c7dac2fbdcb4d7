"""Answers "why?" and "what did it lead to?" from the causal links in the graph."""

from bisect import bisect_right
from functools import lru_cache
from math import log

from propter.errors import PropterError
from propter.kb.base import Factuality, Graphs
from propter.kb.terms import Iri, document_iri, span_iri, span_of
from propter.neural.analysis import parsed
from propter.neural.layers import syntax
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime
from propter.reasoners.contraries import is_contrary
from propter.reasoners.replies import Answer, Direction, Mention, Quote, Referent, Reply
from propter.reasoners.search import Candidates, EventSearch
from propter.reasoners.weighing import (
    Links,
    Option,
    Verdict,
    far_end,
    near_head,
    pooled,
    weigh_causes,
    weigh_effects,
)
from propter.text.document import CausalLink, Document, Span

LONGEST_QUESTION = 1000  # characters
LEAST_SUPPORT = 0.25  # for an answer to be given
LIKELY_ABSENT = 0.5  # with no answer, the chance from which the event is said not to be there
RIVAL_ODDS = 4  # a document that fits this much less than the best is left out
SURE_LINK = 0.4  # a chain follows only links this strong
RETOLD = 0.1  # the share of the match from which another place tells of the same event
SUREST = 0.99  # rounding must not turn a guess into a certainty
ASSERTED = Factuality("positive", "actual")
LEMMA = "SELECT ?lemma { ?event nif:lemma ?lemma }"
SAME_EVENT = """SELECT DISTINCT ?other {
    ?event ^propter:head?/propter:refersTo ?entity .
    ?entity propter:entityType "event" ; ^propter:refersTo/propter:head? ?other .
    ?other a propter:Event
}"""


class Explainer:
    def __init__(self, graphs: Graphs, runtime: Runtime) -> None:
        self.graphs, self.runtime = graphs, runtime
        self.search = EventSearch(graphs, runtime)
        self.stored = lru_cache(32)(lambda name, _version: graphs.document(name, layers=False))

    def ask(
        self, question: str, documents: list[str] | None, depth: int, direction: Direction
    ) -> Reply:
        """With no `documents`, all are asked."""
        reading = self.read(question)
        found = self.search.find(reading, documents)
        answers: list[Answer] = []
        mentions = []
        for each in found:
            if each.fit < found[0].fit - log(RIVAL_ODDS):
                break
            name, heads = each.document, each.likely()
            if self.contradicts(name, heads[0], reading.document):
                continue
            verdict = self.judge(each, heads, direction)
            answers += [
                self.answer(name, option, depth, direction, frozenset())
                for option in verdict.options
                if option.support >= LEAST_SUPPORT
            ]
            if verdict.absence < LIKELY_ABSENT:
                source = self.document(name)
                sentence = Quote.of(source, sentence_of(source, heads[0]))
                mentions.append(Mention(name, source.origin, sentence))
        if answers:
            return Reply(question, "answered", answers)
        if mentions:
            return Reply(question, "no-cause-stated", event=mentions[0])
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
        return reading

    def document(self, name: str) -> Document:
        return self.stored(name, self.search.version)

    def contradicts(self, name: str, head: Span, question: Document) -> bool:
        source, event = self.document(name), self.node(name, head)
        told = self.graphs.factuality(name, [head]).get(head, ASSERTED)
        return any(
            is_contrary(question, row["lemma"], told, source[sentence_of(source, head)])
            for row in self.graphs.select(LEMMA, event=event)
        )

    def links(self, name: str, heads: list[Span], direction: Direction) -> Links:
        if direction == "because":
            return list(self.graphs.links(name, effect_heads=heads))
        return list(self.graphs.links(name, cause_heads=heads))

    def judge(self, found: Candidates, heads: list[Span], direction: Direction) -> Verdict:
        name, source = found.document, self.document(found.document)
        if direction == "because":
            return weigh_causes(source, found, heads, self.links(name, heads, direction))
        same = self.coreferent(name, heads[0])
        return weigh_effects(source, found, heads, self.links(name, heads + same, direction), same)

    def coreferent(self, name: str, head: Span) -> list[Span]:
        rows = self.graphs.select(SAME_EVENT, event=self.node(name, head))
        return [span_of(row["other"]) for row in rows]

    def node(self, name: str, span: Span) -> Iri:
        return span_iri(document_iri(self.graphs.base, name), span)

    def answer(
        self, name: str, option: Option, depth: int, direction: Direction, seen: frozenset[Span]
    ) -> Answer:
        """`seen` holds the events further up the chain, so that a cycle ends."""
        source, (iri, link, support) = self.document(name), option
        seen |= {near_head(link, direction)}
        chain = [
            self.answer(name, step, depth - 1, direction, seen)
            for step in (self.next_steps(name, option, direction, seen) if depth > 1 else [])
        ]
        facts = self.graphs.factuality(name, [link.effect_head, link.cause_head])
        pronouns = self.graphs.referents(name, far_end(link, direction))
        return Answer(
            name,
            source.origin,
            Quote.of(source, link.effect),
            Quote.of(source, link.cause),
            link.kind,
            min(round(support, 2), SUREST),
            iri,
            evidence(source, link),
            facts.get(link.cause_head, ASSERTED).modality,
            facts.get(link.effect_head, ASSERTED).modality,
            [Referent(Quote.of(source, word), Quote.of(source, means)) for word, means in pronouns],
            because=chain if direction == "because" else [],
            then=chain if direction == "then" else [],
        )

    def retellings(self, name: str, wording: str) -> list[Span]:
        """The heads of the places where a document tells of an event in much these words."""
        found = self.search.find(
            parsed(Reading.of_line(wording, self.runtime), self.runtime), [name]
        )
        return found[0].likely(RETOLD) if found else []

    def next_steps(
        self, name: str, option: Option, direction: Direction, seen: frozenset[Span]
    ) -> list[Option]:
        """The links that go on from this one. Confidence falls along a chain."""
        head = option.link.cause_head if direction == "because" else option.link.effect_head
        wording = self.document(name)[far_end(option.link, direction)][:LONGEST_QUESTION]
        heads = [head, *self.coreferent(name, head), *self.retellings(name, wording)]
        onward = [
            Option(iri, link, link.confidence)
            for iri, link in self.links(name, heads, direction)
            if not any(map(far_end(link, direction).contains, seen))
        ]
        return [
            step._replace(support=option.support * step.support)
            for step in pooled(self.document(name), onward, direction)
            if step.support >= SURE_LINK
        ]


def sentence_of(source: Document, span: Span) -> Span:
    return source.sentences[bisect_right(source.sentences, span.start, key=lambda s: s.start) - 1]


def evidence(source: Document, link: CausalLink) -> list[Quote]:
    first, second = sorted(sentence_of(source, end) for end in (link.effect, link.cause))
    if source.text[first.end : second.start].strip():
        return [Quote.of(source, first), Quote.of(source, second)]
    return [Quote.of(source, Span(first.start, second.end))]
