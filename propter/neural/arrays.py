"""Array types, and the few array routines that the layers share."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# Distances are told apart exactly when small, and coarsely when large.
DISTANCE_STEPS = np.array([1, 2, 3, 4, 5, 7, 10, 14, 20, 30, 50, 100])
DISTANCES = 2 * len(DISTANCE_STEPS) + 1
IMPOSSIBLE = -1e4  # a score that no softmax gives any weight


class Pairs(NamedTuple):
    """Pairs of words to score, in groups that each make one choice. `group` ascends."""

    left: Array
    right: Array
    features: Array  # one row of category numbers a pair
    group: Array

    @property
    def slot(self) -> Array:
        """Each pair's place in its group."""
        return np.arange(len(self.group)) - np.searchsorted(self.group, self.group)

    def table(self, values: Array, padding: float = IMPOSSIBLE) -> Array:
        """A value for each pair, laid out with one row a group."""
        slot = self.slot
        table = np.full((self.group[-1] + 1, slot.max() + 1), padding, values.dtype)
        table[self.group, slot] = values
        return table

    def choose(self, scores: Array) -> Array:
        """The right-hand word of each group's best pair."""
        first = np.flatnonzero(self.slot == 0)
        return np.asarray(self.right[first + self.table(scores).argmax(1)])


def expand_ranges(starts: Array, ends: Array) -> tuple[Array, Array]:
    """Every member of every range, and before it the number of its range."""
    lengths = ends - starts
    group = np.repeat(np.arange(len(starts)), lengths)
    return group, np.arange(len(group)) + (starts - np.cumsum(lengths) + lengths)[group]


def distance_class(distance: Array) -> Array:
    size = np.searchsorted(DISTANCE_STEPS, np.abs(distance), side="right")
    return np.asarray(len(DISTANCE_STEPS) + np.sign(distance) * size)


def columns(*values: Array) -> Array:
    return np.stack(values, axis=1, dtype=np.int64)


def softmax(scores: Array) -> Array:
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(weights / weights.sum(-1, keepdims=True))
