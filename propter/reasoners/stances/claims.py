"""Who claims a causal link, where the text reports it as someone's words or view."""

import re
from bisect import bisect_left, bisect_right
from itertools import pairwise

from propter.reasoners.stances.tree import Tree
from propter.text.document import CausalLink, Span

SAYING = {
    *("say", "claim", "state", "report", "argue", "allege", "insist", "tell", "write", "add"),
    *("explain", "testify", "maintain", "contend", "assert", "warn", "admit"),
    *("convinced", "adamant", "believe", "think", "suggest", "suspect", "speculate", "conclude"),
}
BLAMING = {"blame", "attribute", "suspect"}  # these take a phrase, not a clause
QUOTATION_REACH = 1000  # characters
QUOTATION = re.compile(r'“[^“”]*”|"[^"]*"')


class Claims(Tree):
    def claimant(self, link: CausalLink) -> Span | None:
        from_cause, from_effect = self.paths(link)
        for below, at in pairwise([-1, *from_cause]):
            is_clause = below >= 0 and self.words[below].relation == "ccomp"
            is_report = is_clause or (self.lemma(at) in BLAMING and self.is_complement(below))
            if is_report and at != from_effect[0] and (speaker := self.speaker(at)):
                return speaker
            for aside in self.children(at, "parataxis", "obl", "advcl", "nmod"):
                if aside not in (below, from_effect[0]) and (speaker := self.source(aside)):
                    return speaker
        return self.quoted(from_cause[0])

    def quoted(self, cause: int) -> Span | None:
        """The speaker of a quotation that runs over several sentences: the nearest one named."""
        blocks, place = self.document.blocks, self.words[cause].span
        number = bisect_right(blocks, place.start, key=lambda block: block.span.start) - 1
        if number < 0:
            return None
        start = max(blocks[number].span.start, place.start - QUOTATION_REACH)
        end = min(blocks[number].span.end, place.end + QUOTATION_REACH)
        quotations = [Span(*m.span()) for m in QUOTATION.finditer(self.document.text, start, end)]
        own = next((each for each in quotations if each.contains(place)), None)
        if own is None or not own.contains(self.words[self.upwards(place)[-1]].span):
            return None
        first, last = (
            bisect_left(self.words, at, key=lambda word: word.span.start) for at in (start, end)
        )
        speakers = [
            speaker
            for at in range(first, last)
            if (speaker := self.speaker(at))
            and not any(each.contains(speaker) for each in quotations)
        ]
        return min(
            speakers, key=lambda each: max(own.start - each.end, each.start - own.end), default=None
        )

    def source(self, aside: int) -> Span | None:
        """As in "according to the pilot" and ", she said"."""
        if any(self.lemma(each).startswith("accord") for each in self.children(aside, "case")):
            return self.extent(aside)
        is_bare = not self.children(aside, "ccomp", "obj")
        return (
            self.speaker(aside) if is_bare and self.words[aside].relation == "parataxis" else None
        )

    def speaker(self, verb: int) -> Span | None:
        if self.lemma(verb) not in SAYING | BLAMING or self.words[verb].upos == "NOUN":
            return None
        subjects = self.children(verb, "nsubj", "obl:agent")
        if not subjects and self.words[verb].relation in ("conj", "advcl", "xcomp"):
            is_passive = self.children(verb, "aux:pass", "nsubj:pass")
            subjects = [] if is_passive else self.children(self.words[verb].head, "nsubj")
        others = [
            each
            for each in subjects
            if self.lemma(each) not in ("i", "we") and "://" not in self.lemma(each)
        ]
        return self.extent(others[0]) if others else None
