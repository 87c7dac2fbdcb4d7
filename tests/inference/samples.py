"""Small documents whose layers are given by their words."""

from pathlib import Path

import propter
from propter.kb.base import Graphs
from propter.text.document import (
    Argument,
    CausalLink,
    DiscourseRelation,
    Document,
    Entity,
    Event,
    Mention,
    Span,
)

REASON = "Contingency.Cause.Reason"


class Text:
    """In a quote, * stands before the head."""

    def __init__(self, *sentences: str, name: str = "a.txt") -> None:
        self.document = Document(name, " ".join(sentences))
        self.document.sentences = [self.at(sentence) for sentence in sentences]

    def at(self, quote: str) -> Span:
        words = quote.replace("*", "")
        start = self.document.text.index(words)
        return Span(start, start + len(words))

    def mention(self, quote: str) -> Mention:
        span, (before, _, rest) = self.at(quote), quote.partition("*")
        start = span.start + len(before)
        return Mention(span, Span(start, start + len(rest.split()[0])))

    def event(self, quote: str, roleset: str | None = None, **roles: str) -> Event:
        head = self.mention(quote).head
        event = next((each for each in self.document.events if each.head == head), None)
        if event is None:
            lemma = roleset[:-3] if roleset else self.document[head]
            self.document.events.append(event := Event(head, lemma, roleset))
        for role, filler in roles.items():
            event.arguments.append(Argument(role.replace("_", "-"), *self.mention(filler)))
        return event

    def link(self, effect: str, cause: str, confidence: float = 0.9) -> "Text":
        heads = self.event(effect).head, self.event(cause).head
        link = CausalLink(self.at(effect), self.at(cause), *heads, "explicit", confidence)
        self.document.causes.append(link)
        return self

    def relation(self, sense: str, first: str, second: str) -> "Text":
        self.event(first), self.event(second)
        relation = DiscourseRelation("implicit", sense, self.at(first), self.at(second))
        self.document.relations.append(relation)
        return self

    def same_event(self, *quotes: str) -> "Text":
        self.document.entities.append(Entity("event", list(map(self.mention, quotes))))
        return self

    def store(self, folder: Path) -> propter.KnowledgeBase:
        with Graphs(folder / "kb").writing() as writer:
            writer.put(self.document)
        return propter.open(folder / "kb")


def links(kb: propter.KnowledgeBase, name: str = "a.txt") -> dict[tuple[str, str], CausalLink]:
    """Those that `why` is given, by their effect and cause."""
    document = kb.document(name)
    found = Graphs(kb.path).links(name)
    return {(document[link.effect], document[link.cause]): link for _, link in found}


def iri(kb: propter.KnowledgeBase, effect: str, cause: str) -> str:
    document = kb.document("a.txt")
    return next(
        iri
        for iri, link in Graphs(kb.path).every_link("a.txt")
        if (document[link.effect], document[link.cause]) == (effect, cause)
    )


def build(before: str = "", name: str = "a.txt") -> Text:
    """One extracted link, and one that follows from it."""
    sentences = "The build failed because a key expired.", "The failure held up the release."
    text = Text(*filter(None, [before]), *sentences, name=name)
    text.link("The build *failed", "a key *expired")
    return text.same_event("*failed", "The *failure")
