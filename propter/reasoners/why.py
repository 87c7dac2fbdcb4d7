"""Answers "why?" and "what did it lead to?" from the causal links in the graph."""

from bisect import bisect_right
from functools import lru_cache

from propter.errors import PropterError
from propter.kb.base import Factuality, Graphs
from propter.kb.identities import aliases
from propter.kb.links import SUREST
from propter.kb.terms import Iri, document_iri, short_id, span_iri, span_of
from propter.neural.analysis import parsed
from propter.neural.layers import syntax
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime
from propter.reasoners.aliases import rewordings
from propter.reasoners.contraries import Told, is_contrary
from propter.reasoners.replies import Answer, Direction, Mention, Quote, Referent, Reply
from propter.reasoners.search import Candidates, EventSearch, rivals
from propter.reasoners.stances.hedges import asks_for_a_guess
from propter.reasoners.stems import stems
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
from propter.text.pronouns import pronoun

LONGEST_QUESTION = 1000  # characters
LEAST_SUPPORT = 0.25  # for an answer to be given
LIKELY_ABSENT = 0.5  # with no answer, the chance from which the event is said not to be there
SURE_LINK = 0.4  # a chain follows only links this strong
RETOLD = 0.1  # the share of the match from which another place tells of the same event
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
        self.aliases = lru_cache(1)(lambda _version: aliases(graphs))

    def ask(
        self, question: str, documents: list[str] | None, depth: int, direction: Direction
    ) -> Reply:
        """With no `documents`, all are asked."""
        reading = self.read(question)
        found = self.find(reading, documents)
        answers: list[Answer] = []
        supposed: list[Answer] = []
        denied: list[Answer] = []
        by_stance = {"stated": answers, "likely": answers, "supposed": supposed, "denied": denied}
        if asks_for_a_guess(reading.document):
            by_stance["supposed"] = answers
        mentions = []
        for each in rivals(found):
            name, heads = each.document, self.fitting(each, reading.document)
            if not heads:
                continue
            verdict = self.judge(each, heads, direction)
            for option in verdict.options:
                if option.support >= LEAST_SUPPORT:
                    answer = self.answer(name, option, depth, direction, frozenset())
                    by_stance[option.link.stance].append(answer)
            if verdict.absence < LIKELY_ABSENT:
                source = self.document(name)
                sentence = Quote.of(source, sentence_of(source, heads[0]))
                mentions.append(Mention(name, source.origin, sentence))
        ruled_out = [each.cause if direction == "because" else each.effect for each in denied]
        if answers:
            return Reply(question, "answered", answers, supposed, ruled_out)
        if mentions:
            return Reply(question, "no-cause-stated", [], supposed, ruled_out, mentions[0])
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

    def find(self, question: Reading, documents: list[str] | None) -> list[Candidates]:
        """Each document's best fit, for the question as it is and in that document's names."""
        found = self.search.find(question, documents)
        known = self.aliases(self.search.version)
        for wording, names in rewordings(question.document.text, known, documents).items():
            found += self.search.find(self.read(wording[:LONGEST_QUESTION]), names)
        best = {each.document: each for each in sorted(found, key=lambda each: each.fit)}
        return sorted(best.values(), key=lambda each: (-each.fit, each.document))

    def document(self, name: str) -> Document:
        return self.stored(name, self.search.version)

    def fitting(self, found: Candidates, question: Document) -> list[Span]:
        """The likely events. Where the best is contrary, only its like that are not."""
        name, source, heads = found.document, self.document(found.document), found.likely()
        if not self.contradicts(name, heads[0], question):
            return heads
        alike = [head for head in heads[1:] if stems(source[head]) == stems(source[heads[0]])]
        return [head for head in alike if not self.contradicts(name, head, question)]

    def contradicts(self, name: str, head: Span, question: Document) -> bool:
        source = self.document(name)
        sentence = sentence_of(source, head)
        place = Span(head.start - sentence.start, head.end - sentence.start)
        factuality = self.graphs.factuality(name, [head]).get(head, ASSERTED)
        lemmas = [row["lemma"] for row in self.graphs.select(LEMMA, event=self.node(name, head))]
        return is_contrary(question, Told("".join(lemmas[:1]), factuality, source[sentence], place))

    def links(self, name: str, heads: list[Span], direction: Direction) -> Links:
        """Those whose far end says something: a bare "this" answers nothing."""
        effects, causes = (heads, None) if direction == "because" else (None, heads)
        source = self.document(name)
        return [
            (iri, link)
            for iri, link in self.graphs.links(name, effects, causes, doubted_too=True)
            if stems(source[far_end(link, direction)]) and not says_itself(source, link)
        ]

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
        claimant = link.claimant
        if claimant and pronoun(source[claimant]):
            claimant = dict(self.graphs.referents(name, claimant)).get(claimant, claimant)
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
            short_id(iri),
            link.stance,
            claimant and Quote.of(source, claimant),
            "confirmed" if link.confidence == 1 else None,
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
            if not link.is_doubted and not any(map(far_end(link, direction).contains, seen))
        ]
        return [
            step._replace(support=min(option.support, SUREST) * min(step.support, SUREST))
            for step in pooled(self.document(name), onward, direction)
            if step.support >= SURE_LINK
        ]


def says_itself(source: Document, link: CausalLink) -> bool:
    """Whether the two ends tell of one event in the same words."""
    shorter, longer = sorted((stems(source[end]) for end in (link.effect, link.cause)), key=len)
    return (
        len(shorter) > 1
        and shorter <= longer
        and stems(source[link.effect_head]) == stems(source[link.cause_head])
    )


def sentence_of(source: Document, span: Span) -> Span:
    return source.sentences[bisect_right(source.sentences, span.start, key=lambda s: s.start) - 1]


def evidence(source: Document, link: CausalLink) -> list[Quote]:
    first, second = sorted(sentence_of(source, end) for end in (link.effect, link.cause))
    if source.text[first.end : second.start].strip():
        return [Quote.of(source, first), Quote.of(source, second)]
    return [Quote.of(source, Span(first.start, second.end))]
