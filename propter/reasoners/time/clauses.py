"""A document's dependency trees, as the rules of time ask about them."""

from bisect import bisect_right

from propter.reasoners.stances.tree import Tree
from propter.text.document import Document, Span

AUXILIARIES = ("aux", "aux:pass", "cop")


class Clauses(Tree):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.starts = [word.span.start for word in self.words]
        self.events = {
            index: event
            for event in document.events
            if (index := self.word_at(event.head.start)) >= 0
        }

    def word_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def within(self, span: Span) -> range:
        return range(self.word_at(span.start - 1) + 1, self.word_at(span.end - 1) + 1)

    def clause_of(self, word: int) -> int:
        """The head of "was full" is "full"."""
        return self.words[word].head if self.words[word].relation == "cop" else word

    def events_of(self, clause: int) -> list[int]:
        """Both the head of a clause and its copula may be events."""
        return [each for each in (clause, *self.children(clause, "cop")) if each in self.events]

    def is_verbal(self, clause: int) -> bool:
        return self.words[clause].upos in ("VERB", "AUX") or bool(self.children(clause, "cop"))

    def happened(self, word: int) -> bool:
        event = self.events[word]
        return event.polarity == "positive" and event.modality == "actual"
