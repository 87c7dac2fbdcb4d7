"""Roles that imply each other, as the buyer of a purchase is that of a sale (Laparra 2015)."""

from bisect import bisect_left

import numpy as np

from propter.neural.arrays import Array
from propter.reasoners.implicit.gaps import Gaps
from propter.reasoners.implicit.impar import by_salience, carried_over, with_precedents
from propter.reasoners.implicit.scene import NONE

ROLES_AROUND = 3  # of an entity, on either side of the predicate
HALF_SURE = 4  # documents in which two slots share a filler


def implied(gaps: Gaps) -> tuple[Array, Array]:
    """How strongly a candidate's roles nearby imply the gap's: by lexicon, and by experience."""
    kinds, shared = gaps.knowledge.parameters.kinds, gaps.knowledge.experience.shared
    related, documents = np.zeros((2, *gaps.words.shape))
    referents = np.where(gaps.is_free, gaps.referents, NONE).tolist()
    for row, (slot, predicate) in enumerate(zip(gaps.slots, gaps.predicates.tolist(), strict=True)):
        own = set(kinds.get(slot, ()))
        for column, referent in enumerate(referents[row]):
            if not (uses := gaps.scene.slots_of.get(referent)):
                continue
            place = bisect_left(uses, (predicate,))
            for _, other in uses[max(place - ROLES_AROUND, 0) : place + ROLES_AROUND]:
                if other == slot or not own.isdisjoint(kinds.get(other, ())):
                    related[row, column] = 1
                elif count := shared.get((slot, other) if slot < other else (other, slot)):
                    documents[row, column] = max(documents[row, column], count)
    return related, documents / (documents + HALF_SURE)


def by_implication(gaps: Gaps) -> tuple[Array, Array]:
    """ImpAr, in which the roles of related predicates count as precedents too."""
    strength = np.maximum(*implied(gaps))
    words, scores = gaps.best(strength, strength >= 0.5)
    salient, salience = carried_over(gaps, *by_salience(gaps))
    found = words != NONE
    return with_precedents(
        gaps, np.where(found, words, salient), np.where(found, (1 + scores) / 2, salience / 2)
    )
