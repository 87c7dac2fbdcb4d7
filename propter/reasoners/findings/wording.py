"""A document's words and their syntax. The graph does not keep them, but the search index does."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from propter.neural.matching import Section
from propter.neural.trees import RELATIONS, UPOS
from propter.reasoners.findings.vocabulary import (
    CAUSING,
    NEGATIONS,
    REASON_MARKERS,
    TROUBLES,
    VAGUE,
)
from propter.reasoners.stems import stem
from propter.text.document import CausalLink, Document, Span

CONTENT = ("NOUN", "PROPN", "VERB", "ADJ")
SUBJECTS = ("nsubj", "nsubj:pass")
# What a phrase can lose and still name the same thing.
ASIDES = ("acl:relcl", "advcl", "advcl:relcl", "parataxis", "appos", "discourse", "list", "dep")
LOOSE_EDGES = ("PUNCT", "CCONJ", "SCONJ", "SYM")


class Wording:
    """Words go by their number in the document."""

    def __init__(self, document: Document, sections: list[Section]) -> None:
        self.document = document
        self.spans: list[Span] = []
        self.heads: list[int] = []
        self.relations: list[str] = []
        self.tags: list[str] = []
        for section in sections:
            done = len(self.spans)
            self.heads += [head if head < 0 else head + done for head in section.heads.tolist()]
            self.spans += [Span(*span) for span in section.spans.tolist()]
            self.relations += [RELATIONS[number] for number in section.relations.tolist()]
            self.tags += [UPOS[number] for number in section.upos.tolist()]
        self.forms = [document[span].casefold().replace("’", "'") for span in self.spans]
        self.stems = list(map(stem, self.forms))
        self._dependents: list[list[int]] = [[] for _ in self.spans]
        for word, head in enumerate(self.heads):
            if head >= 0:
                self._dependents[head].append(word)

    def at(self, span: Span) -> int:
        """The word in which a span starts."""
        return max(bisect_right(self.spans, span.start, key=lambda each: each.start) - 1, 0)

    def within(self, span: Span) -> range:
        return range(self.at(span), bisect_left(self.spans, span.end, key=lambda each: each.start))

    def dependents(self, word: int, *relations: str) -> list[int]:
        """With these relations, or else all."""
        found = self._dependents[word]
        return [each for each in found if self.relations[each] in relations] if relations else found

    def forms_of(self, word: int, *relations: str) -> set[str]:
        return {self.forms[each] for each in self.dependents(word, *relations)}

    def upwards(self, word: int) -> Iterator[int]:
        """The word and its ancestors."""
        while word >= 0:
            yield word
            word = self.heads[word]

    def below(self, word: int, without: tuple[str, ...] = ()) -> list[int]:
        """The word and its descendants in order, but for the branches with these relations."""
        found = [word]
        for each in found:
            found += [one for one in self._dependents[each] if self.relations[one] not in without]
        return sorted(found)

    def is_clause(self, word: int) -> bool:
        return self.tags[word] == "VERB" or bool(self.dependents(word, "cop", *SUBJECTS))

    def core(self, word: int, bounds: Span | None = None) -> range:
        """The unbroken run of words around a head that holds no aside and no further clause."""
        kept = set(self.below(word))
        for each in sorted(kept - {word}):
            is_conjoined = self.relations[each] == "conj" and self.is_clause(each)
            if each in kept and each > word and (is_conjoined or self.relations[each] in ASIDES):
                kept -= set(self.below(each))
        for each in self.dependents(word, *ASIDES, "mark", "case", "cc"):
            kept -= set(self.below(each))
        for each in self.dependents(word, "advmod"):  # "However, ..."
            if each < word and self.forms[each + 1] == ",":
                kept.discard(each)
        if bounds:
            kept &= set(self.within(bounds))
        start = end = word
        while start - 1 in kept:
            start -= 1
        while end + 1 in kept:
            end += 1
        while start < word and self.tags[start] in LOOSE_EDGES:
            start += 1
        while end > word and self.tags[end] in LOOSE_EDGES and self.forms[end] not in ")%":
            end -= 1
        return range(start, end + 1)

    def span(self, words: range) -> Span:
        return Span(self.spans[words[0]].start, self.spans[words[-1]].end)

    def text(self, words: Iterable[int]) -> str:
        return " ".join(self.forms[word] for word in words)

    def specific(self, words: Iterable[int]) -> list[int]:
        """Those of the words that say something in particular."""
        return [
            word
            for word in words
            if self.tags[word] in CONTENT and self.stems[word] not in VAGUE
            if self.forms[word][:1].isalpha()
        ]

    def says(self, words: Iterable[int]) -> set[str]:
        return {self.stems[word] for word in self.specific(words)}

    def spells_out(self, link: CausalLink) -> bool:
        """Whether the syntax alone states it, as in "X caused Y", however unsure the model is."""
        cause, effect = self.at(link.cause_head), self.at(link.effect_head)
        verb = self.heads[cause]
        if verb < 0 or self.is_negated(verb):
            return False
        if verb == effect:
            return bool(self.forms_of(cause, "mark", "case") & REASON_MARKERS)
        is_agent = self.relations[cause] == "nsubj" or "by" in self.forms_of(cause, "case")
        is_forwards = self.stems[verb] in CAUSING and "from" not in self.forms_of(effect, "case")
        return is_agent and is_forwards and self.heads[effect] == verb

    def is_negated(self, word: int) -> bool:
        return bool(self.forms_of(word, "advmod", "det") & NEGATIONS)

    def is_trouble(self, words: Iterable[int]) -> bool:
        """Whether the words tell of something that went wrong, or did not happen."""
        return any(
            self.stems[word] in TROUBLES
            or self.forms[word] in NEGATIONS
            or self.forms[word : word + 2] == ["out", "of"]
            or self.forms[word] == "too"
            for word in words
        )
