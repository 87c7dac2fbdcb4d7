"""What the wording around a causal link makes of it: a fact, a guess or a denial."""

import re
from itertools import pairwise

from propter.reasoners.stances.tree import Tree
from propter.text.document import CausalLink, Document, Stance

CAUSAL_MARKERS = {"because", "due", "owing", "thanks", "by", "from", "through", "out", "since"}
LINKING_WORDS = {
    *("cause", "lead", "result", "contribute", "trigger", "stem", "explain", "relate", "blame"),
    *("responsible", "attribute", "reason", "factor", "fault", "culprit", "explanation"),
}
DENYING = {"deny", "untrue", "false", "myth", "misconception", "disprove", "refute"}
AFFIRMING = {"true", "case", "evidence", "sign", "indication", "proof"}  # deny when negated
GUESSING = {
    *("suspect", "suspicion", "speculate", "speculation", "guess", "wonder", "hypothesize"),
    *("hypothesise", "hypothesis", "theory", "theorize", "theorise", "conjecture", "suppose"),
    *("assume", "assumption", "rumor", "rumour", "possible", "possibility", "conceivable"),
    *("hunch", "imagine", "surmise"),
}
BELIEVING = {"believe", "think", "seem", "appear", "suggest", "likely", "probable", "presume"}
BLAMING = {"blame", "attribute", "point", "put"}
DOUBTFUL = {"perhaps", "maybe", "possibly", "conceivably"}
DOUBTFUL_NOUN = {"possible", "potential", "suspect", "suspected"}
PROBABLE = {"likely", "probably", "presumably", "apparently", "allegedly", "reportedly"}
AT_FIRST = re.compile(r"\b(?:initially|originally|first)\b", re.I)
FIRMNESS: tuple[Stance, ...] = ("denied", "supposed", "likely", "stated")


def asks_for_a_guess(question: Document) -> bool:
    """As in "why might it have failed?" and "what did they suspect was the cause?"."""
    lemmas = {word.lemma.lower() for word in question.words}
    return bool(lemmas & {*GUESSING, *DOUBTFUL, *DOUBTFUL_NOUN, "may", "might"})


class Hedges(Tree):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.negated = {
            self.number[event.head]
            for event in document.events
            if event.polarity == "negative" and event.head in self.number
        }

    def stance(self, link: CausalLink) -> Stance:
        from_cause, from_effect = self.paths(link)
        if self.is_link_negated(from_cause, from_effect):
            return "denied"
        for marker in self.markers(from_cause, from_effect):
            before = self.lemma(marker - 1)
            if self.lemma(marker) in CAUSAL_MARKERS and before in ("not", *DOUBTFUL):
                return "denied" if before == "not" else "supposed"
        # A suspicion that comes first, and does not take in the effect, is what prompted it.
        within = {at for below, at in pairwise(from_effect) if self.is_complement(below)}
        within |= {at for at in from_effect if self.lemma(at) in LINKING_WORDS}
        found = {
            self.hedge(at, below, from_effect[0])
            for below, at in pairwise([-1, *from_cause])
            if link.effect < link.cause or at in within or at == from_effect[0]
        }
        return next(stance for stance in FIRMNESS if stance in found or stance == "stated")

    def is_link_negated(self, from_cause: list[int], from_effect: list[int]) -> bool:
        """As in "the rain did not cause it"."""
        shared = [at for at in from_cause if at in from_effect][:1]
        between = set(from_cause) ^ set(from_effect)
        linking = {*between, *shared} - {from_effect[0]} if shared else set(from_cause[:2])
        return any(self.lemma(at) in LINKING_WORDS for at in linking & self.negated)

    def hedge(self, at: int, below: int, effect: int) -> Stance:
        """What a word on the way up from the cause makes of it. `below` is the one before."""
        lemma, modifiers = self.lemma(at), self.lemmas(at, "advmod", "amod")
        governors = self.lemmas(at, "nsubj:outer")  # "my guess is that ..."
        if at != effect and self.is_complement(below):
            governors |= self.lemmas(at, "nsubj") if lemma == "be" else {lemma}
        is_negated = bool(self.lemmas(at, "advmod", "det") & {"not", "no"})
        if governors & (AFFIRMING if is_negated else DENYING) and self.lemmas(below, "mark"):
            return "denied"
        is_linking = lemma in LINKING_WORDS and at != effect
        auxiliaries = set() if is_negated else self.auxiliaries(at)
        is_first_thought = governors & (BELIEVING | BLAMING) and any(
            AT_FIRST.search(self.document[self.extent(each)][:12])
            for each in self.children(at, "advmod", "obl")
        )
        if (
            (auxiliaries & {"may", "might", "could"} and "have" in auxiliaries)
            or (is_linking and (auxiliaries & {"may", "might"} or modifiers & DOUBTFUL_NOUN))
            or modifiers & DOUBTFUL
            or governors & GUESSING
            or "whether" in self.lemmas(at, "mark")
            or is_first_thought
        ):
            return "supposed"
        return "likely" if governors & BELIEVING or modifiers & PROBABLE else "stated"
