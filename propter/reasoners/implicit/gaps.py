"""Roles that are left out, each with the words that might fill it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from propter.neural.arrays import IMPOSSIBLE, Array, Pairs
from propter.neural.trees import Paths
from propter.reasoners.implicit.candidates import candidate_pairs
from propter.reasoners.implicit.experience import slot_name
from propter.reasoners.implicit.knowledge import Knowledge
from propter.reasoners.implicit.patterns import NO_SUCH_ROLE
from propter.reasoners.implicit.scene import NONE, Scene, neighbours

EVENTS_AT_ONCE = 128


@dataclass
class Gaps:
    """Every table has a row for each gap and a column for each of its candidates."""

    scene: Scene
    knowledge: Knowledge
    events: Array  # numbers among the scene's events
    roles: Array
    words: Array  # the candidates; `NONE` pads

    def __len__(self) -> int:
        return len(self.events)

    def narrowed(self, rows: Array, words: Array) -> "Gaps":
        return replace(self, events=self.events[rows], roles=self.roles[rows], words=words)

    @cached_property
    def keys(self) -> list[tuple[int, int]]:
        return list(zip(self.events.tolist(), self.roles.tolist(), strict=True))

    @cached_property
    def slots(self) -> list[str]:
        return [slot_name(self.scene.rolesets[event], role) for event, role in self.keys]

    @cached_property
    def predicates(self) -> Array:
        return self.scene.predicates[self.events]

    @cached_property
    def expectancy(self) -> Array:
        expect, patterns = self.knowledge.patterns.expectancy, self.scene.patterns
        return np.array([expect(patterns[event], role) for event, role in self.keys])

    @cached_property
    def precedents(self) -> Array:
        """The overt fillers of the same role of the same roleset: the last, and the next."""
        uses, gaps = self.scene.by_slot, zip(self.slots, self.predicates.tolist(), strict=True)
        return np.array([neighbours(uses.get(slot, []), predicate) for slot, predicate in gaps])

    @cached_property
    def coreferent_fillers(self) -> Array:
        """Likewise, in other mentions of the very same event."""
        uses, referent = self.scene.by_event, self.scene.referent
        gaps = zip(self.roles.tolist(), self.predicates.tolist(), strict=True)
        return np.array([neighbours(uses.get((referent[at], role), []), at) for role, at in gaps])

    @cached_property
    def referents(self) -> Array:
        return np.asarray(self.scene.referent[self.words])

    @cached_property
    def sentences_back(self) -> Array:
        sentence = self.scene.trees.sentence
        return np.asarray(sentence[self.predicates, None] - sentence[self.words])

    @cached_property
    def words_back(self) -> Array:
        return np.asarray(self.predicates[:, None] - self.words)

    @cached_property
    def paths(self) -> Paths:
        left = np.repeat(self.predicates, self.words.shape[1])
        paths = self.scene.trees.paths(left, self.words.ravel())
        return Paths(*(each.reshape(self.words.shape) for each in paths))

    def same_as(self, others: Array, identity: Array) -> Array:
        """Which candidates have the referent, or the lemma, of one of their gap's other words."""
        wanted = np.where(others == NONE, NONE, identity[others])
        return np.asarray((identity[self.words][:, :, None] == wanted[:, None]).any(2))

    @cached_property
    def is_taken(self) -> Array:
        """The event itself, and whatever already has a role in it."""
        own = np.column_stack([self.predicates, self.scene.overt[self.events]])
        return self.same_as(own, self.scene.referent)

    @cached_property
    def is_free(self) -> Array:
        return np.asarray((self.words != NONE) & ~self.is_taken)

    @cached_property
    def is_free_mention(self) -> Array:
        return np.asarray(self.is_free & (self.scene.types[self.words] > 0))

    def best(self, scores: Array, allowed: Array) -> tuple[Array, Array]:
        """Each gap's best word and its score. The nearer of two equals wins."""
        ranks = np.where(allowed, scores - 1e-9 * np.abs(self.words_back), IMPOSSIBLE)
        chosen = np.arange(len(self)), ranks.argmax(1)
        found = allowed[chosen]
        return np.where(found, self.words[chosen], NONE), np.where(found, scores[chosen], 0.0)


def find_gaps(scene: Scene, knowledge: Knowledge, events: Array) -> Iterator[tuple[Gaps, Pairs]]:
    """The gaps of these events in batches, with the pairs that the `fillers` head takes."""
    functions = scene.reading.networks.inventory.role_functions
    has_role = np.array([functions[scene.rolesets[each]] for each in events]) != NO_SUCH_ROLE
    missing = has_role.reshape(-1, scene.overt.shape[1]) & (scene.overt[events] == NONE)
    events, missing = events[missing.any(1)], missing[missing.any(1)]
    for start in range(0, len(events), EVENTS_AT_ONCE):
        batch = events[start : start + EVENTS_AT_ONCE]
        pairs = candidate_pairs(scene, batch)
        rows, roles = np.nonzero(missing[start : start + EVENTS_AT_ONCE])
        words = pairs.table(np.where(pairs.left == pairs.right, NONE, pairs.right), NONE)
        yield Gaps(scene, knowledge, batch[rows], roles, words[rows]), pairs
