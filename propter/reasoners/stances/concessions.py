"""Tells a concession from a cause: "the film flopped despite its cast"."""

import re

from propter.reasoners.stances.tree import Tree
from propter.text.document import CausalLink

CONCEDING = {"although", "though", "despite", "spite", "notwithstanding", "regardless", "albeit"}
# The first opens what is conceded; the second, what holds all the same.
OPENS_CONCESSION = re.compile(
    r"\b(?:no matter|even if|even with|in spite of|regardless of)\b", re.I
)
ALL_THE_SAME = re.compile(
    r"\b(?:nevertheless|nonetheless|even so|all the same|anyway)\b|(?:[,;.]|\band) yet\b", re.I
)
NEAR = 16  # characters


class Concessions(Tree):
    def concedes(self, link: CausalLink) -> bool:
        text, cause, effect = self.document.text, link.cause, link.effect
        markers = self.markers(*self.paths(link))
        if any(self.lemma(marker) in CONCEDING for marker in markers):
            return True
        if CONCEDING & set(text[slice(*cause)].lower().split()[:3]):  # "tired though they were"
            return True
        opening = OPENS_CONCESSION.search(text, max(cause.start - NEAR, 0), cause.start + NEAR)
        if opening and opening.start() <= cause.start <= opening.end() + 1:
            return True
        is_adjacent = 0 <= effect.start - cause.end <= 2 * NEAR
        return is_adjacent and bool(ALL_THE_SAME.search(text, cause.end, link.effect_head.start))
