"""Who claims a causal link, where the text reports it as someone's words or view."""

import re
from bisect import bisect_left, bisect_right
from itertools import pairwise

from propter.reasoners.stances.tree import Tree
from propter.text.document import CausalLink, Span

SAYING = {
    *("say", "claim", "state", "report", "argue", "allege", "insist", "tell", "write", "add"),
    *("explain", "testify", "maintain", "contend", "assert", "warn", "admit", "announce", "swear"),
    *("believe", "think", "suggest", "suspect", "speculate", "conclude", "reckon", "hold", "feel"),
    *("convince", "convinced", "adamant", "certain", "sure", "declare", "recall", "complain"),
    *("find", "determine", "rule"),
}
BLAMING = {"blame", "attribute", "ascribe", "accuse", "cite", "suspect", "credit", "fault", "trace"}
BLAMING_WITH = {"put": "down", "point": "to", "pin": "on", "chalk": "up", "lay": "on"}
VIEWS = {"view", "opinion", "account", "telling", "version", "word", "explanation", "claim"}
VIEWS |= {"theory", "judgement", "judgment", "testimony", "story", "position"}
QUOTATION_REACH = 1000  # characters
QUOTATION = re.compile(r'“[^“”]*”|"[^"]*"')


class Claims(Tree):
    def claimant(self, link: CausalLink) -> Span | None:
        from_cause, from_effect = self.paths(link)
        for below, at in pairwise([-1, *from_cause]):
            # In "she puts it down to luck", the verb itself may be taken for the effect.
            is_free = at != from_effect[0] or (
                below >= 0 and self.lemmas(below, "case") & {"to", "on"}
            )
            if is_free and self.reports(at, below) and (speaker := self.speaker(at)):
                return speaker
            for aside in self.dependents[at]:
                if aside not in (below, from_effect[0]) and (speaker := self.source(aside)):
                    return speaker
        return self.quoted(from_cause[0])

    def reports(self, verb: int, below: int) -> bool:
        """`below` leads to the cause; with none, the cause is the whole report."""
        if self.blames(verb):
            return below < 0 or self.is_complement(below)
        clauses = self.children(verb, "ccomp")
        return self.lemma(verb) in SAYING and (below in clauses if below >= 0 else bool(clauses))

    def blames(self, verb: int) -> bool:
        if particle := BLAMING_WITH.get(self.lemma(verb)):
            under = [verb, *self.children(verb, "obl", "advmod")]
            small = (self.lemmas(each, "case", "advmod", "compound:prt") for each in under)
            return any(particle in each for each in small)
        return self.lemma(verb) in BLAMING

    def source(self, aside: int) -> Span | None:
        """As in "according to the pilot", "in her view", "as he tells it" and ", she said"."""
        relation, cases = self.words[aside].relation, self.lemmas(aside, "case")
        if any(case.startswith("accord") for case in cases):
            return self.someone([aside])
        if self.lemma(aside) in VIEWS and (cases & {"in", "by"} or relation.startswith("nsubj")):
            holders = self.children(aside, "nmod:poss")
            return self.someone(holders or (self.children(aside, "nmod") if cases else []))
        is_aside = relation == "parataxis" or self.lemmas(aside, "mark") == {"as"}
        is_bare = not self.children(aside, "ccomp") and self.lemmas(aside, "obj") <= {"it"}
        return self.speaker(aside) if is_aside and is_bare and self.lemma(aside) in SAYING else None

    def speaker(self, verb: int) -> Span | None:
        if self.words[verb].upos == "NOUN":
            return None
        is_passive = (
            self.children(verb, "aux:pass", "nsubj:pass") and self.lemma(verb) != "convince"
        )
        if is_passive:
            phrases = self.children(verb, "obl", "obl:agent")
            return self.someone([each for each in phrases if "by" in self.lemmas(each, "case")])
        subjects = self.children(verb, "nsubj", "nsubj:pass")
        if not subjects and self.words[verb].relation in ("conj", "advcl", "xcomp"):
            subjects = self.children(self.words[verb].head, "nsubj")
        return self.someone(subjects)

    def someone(self, heads: list[int]) -> Span | None:
        """The first that is neither the author nor a web address."""
        for head in heads:
            if self.lemma(head) not in ("i", "we", "my", "our") and "://" not in self.lemma(head):
                return self.extent(head)
        return None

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
            if self.lemma(at) in SAYING
            and (speaker := self.speaker(at))
            and not any(each.contains(speaker) for each in quotations)
        ]
        return min(
            speakers, key=lambda each: max(own.start - each.end, each.start - own.end), default=None
        )
