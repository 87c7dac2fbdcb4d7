"""The words that might fill an event's roles: those near it, and a few from further off.

A report says "we" once and leaves it out for pages, so the head's own window is not enough.
"""

from copy import copy

import numpy as np

from propter.neural.arrays import DISTANCES, Array, Pairs
from propter.neural.layers.fillers import AFTER, BEFORE, ROLES
from propter.neural.trees import PAIR_FEATURES, Trees
from propter.reasoners.implicit.experience import slot_name
from propter.reasoners.implicit.scene import NONE, Scene, neighbours

PROTAGONISTS = 6
REACH = 1000  # words around a batch of events in which mentions are counted
SENTENCES_APART, BLOCKS_APART = PAIR_FEATURES - 1, PAIR_FEATURES + 5  # among the head's features


class WiderTrees(Trees):
    """The same trees, with further words around the predicates."""

    def __init__(self, trees: Trees, further: Array) -> None:
        vars(self).update(vars(trees))
        self.further = further  # a row for each predicate; `NONE` pads

    def around(self, words: Array, before: int = 0, after: int = 0) -> tuple[Array, Array]:
        group, word = super().around(words, before, after)
        rows, columns = np.nonzero(self.further != NONE)
        size = len(self.heads)
        keys = np.sort(np.r_[group * size + word, rows * size + self.further[rows, columns]])
        return divmod(keys[np.diff(keys, prepend=-1) > 0], size)  # faster than `np.unique`


def protagonists(scene: Scene, predicates: Array) -> list[Array]:
    """For the authors and for each much-mentioned entity: its nearest mention to each predicate."""
    start = max(predicates[0] - REACH, 0)
    mentions = start + np.flatnonzero(scene.types[start : predicates[-1] + REACH])
    referents = np.where(scene.is_first_person[mentions], NONE, scene.referent[mentions])
    entities, counts = np.unique(referents, return_counts=True)
    counts[entities == NONE] += len(mentions)
    nearest = []
    for place in np.argsort(-counts, kind="stable")[:PROTAGONISTS]:
        own = mentions[referents == entities[place]]
        nearest.append(own[np.abs(own - predicates[:, None]).argmin(1)])
    return nearest


def precedents(scene: Scene, event: int) -> list[int]:
    """What fills the roles of the same roleset, last before the event and next after it."""
    slots = (slot_name(scene.rolesets[event], role) for role in range(len(ROLES)))
    predicate = int(scene.predicates[event])
    return [word for slot in slots for word in neighbours(scene.by_slot.get(slot, []), predicate)]


def candidate_pairs(scene: Scene, events: Array) -> Pairs:
    """The head's pairs. It is told that the further words stand at the edge of its window."""
    further = [precedents(scene, event) for event in events.tolist()]
    discourse = copy(scene.discourse)
    discourse.reading = copy(scene.reading)
    discourse.reading.trees = WiderTrees(
        scene.trees, np.column_stack([further, *protagonists(scene, scene.predicates[events])])
    )
    pairs = discourse.filler_pairs([scene.aligned_events[event] for event in events])
    same = DISTANCES // 2  # the class of no distance; small distances have a class each
    for column in (SENTENCES_APART, BLOCKS_APART):
        pairs.features[:, column] = pairs.features[:, column].clip(same - BEFORE, same + AFTER)
    return pairs


def head_scores(scene: Scene, pairs: Pairs) -> Array:
    """The head gets only the states of these words, however far apart they are."""
    words, places = np.unique(np.r_[pairs.left, pairs.right], return_inverse=True)
    states = scene.reading.states[words]
    return scene.reading.networks.run("fillers", states, *np.split(places, 2), pairs.features)
