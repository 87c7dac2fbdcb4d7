"""Groups causes by meaning.

A sentence vector alone groups by subject: all that is said of pods, good or bad. So two causes
must also agree, word for word, on what was involved and on what went wrong with it.
"""

import heapq

import numpy as np

from propter.neural.arrays import Array
from propter.neural.meaning import MEANING_WIDTH

ALIKE = 0.59
SLACK = 0.04  # a member's mean likeness to the others may be so much less
UNMATCHED = 0.82  # the share of the words' likeness that is left where one phrase says less
UNTROUBLED = 0.88  # and of the whole, where neither tells of trouble
MIXED = 0.8  # or where only one does
MOST_CENTRES = 8000  # keeps time linear; what recurs is sure to be among so many
COMPARED_AT_ONCE = 2_000_000  # pairs
COMPARED_MEMBERS = 20


def likeness(left: Array, right: Array) -> Array:
    """Of each row to each, as `cause_digest` makes them."""
    cuts = [MEANING_WIDTH, (left.shape[1] + MEANING_WIDTH) // 2]
    parts = list(zip(np.hsplit(left, cuts), np.hsplit(right, cuts), strict=True))
    meant, things, troubles = (one @ other.T for one, other in parts)
    (thing, other_thing), (trouble, other_trouble) = (
        (one.any(1, keepdims=True), other.any(1, keepdims=True).T) for one, other in parts[1:]
    )
    worded = np.where(
        thing & other_thing & trouble & other_trouble,
        np.minimum(things, (things + 3 * troubles) / 4),
        (things + troubles)
        * np.where((thing ^ other_thing) | (trouble ^ other_trouble), UNMATCHED, 1),
    )
    share = np.where(trouble ^ other_trouble, MIXED, np.where(trouble, 1, UNTROUBLED))
    return np.asarray((meant + worded) / 2 * share)


def groups(vectors: Array, documents: Array) -> list[list[int]]:
    """Every row is in one group, in which the most typical comes first.

    Groups form around centres, those that most documents come near first, and never chain.
    """
    vectors = vectors.astype(np.float32)
    near = _neighbours(vectors)
    is_free = np.ones(len(vectors), bool)

    def pull(centre: int) -> float:
        """For each document, how clearly it has a free cause like this one."""
        rows, likenesses = near[centre]
        free = is_free[rows]
        _, firsts = np.unique(documents[rows[free]], return_index=True)
        return float((likenesses[free][firsts] - ALIKE / 2).sum())

    waiting = sorted((-pull(centre), centre) for centre in near)
    found = []
    while waiting:
        _, centre = heapq.heappop(waiting)
        if not is_free[centre]:
            continue
        if waiting and (entry := (-pull(centre), centre)) > waiting[0]:
            heapq.heappush(waiting, entry)
            continue
        rows = near[centre][0]
        found.append(_coherent(vectors, [centre, *rows[is_free[rows] & (rows != centre)].tolist()]))
        is_free[found[-1]] = False
    return found + [[row] for row in np.flatnonzero(is_free).tolist()]


def _neighbours(vectors: Array) -> dict[int, tuple[Array, Array]]:
    """The rows that are like each centre, with their likeness, the closest first."""
    centres = np.sort(np.random.default_rng(0).permutation(len(vectors))[:MOST_CENTRES])
    near = {}
    for block in np.array_split(centres, len(centres) * len(vectors) // COMPARED_AT_ONCE + 1):
        for centre, row in zip(block.tolist(), likeness(vectors[block], vectors), strict=True):
            close = np.flatnonzero(row >= ALIKE).astype(np.int32)
            close = close[np.argsort(-row[close], kind="stable")]
            near[centre] = close, row[close].astype(np.float32)
    return near


def _coherent(vectors: Array, rows: list[int]) -> list[int]:
    """The rows that are also like those taken before them."""
    if len(rows) < 3:
        return rows
    table = likeness(vectors[rows], vectors[rows[:COMPARED_MEMBERS]])
    kept, compared = [0], [0]
    for place in range(1, len(rows)):
        if table[place, compared].mean() >= ALIKE - SLACK:
            kept.append(place)
            compared += [place] * (place < COMPARED_MEMBERS)
    members = [rows[place] for place in kept]
    return [members[place] for place in by_typicality(vectors[members])]


def by_typicality(vectors: Array) -> list[int]:
    """The rows of a group, those most like the others first."""
    vectors = vectors.astype(np.float32)
    table = likeness(vectors, vectors[:COMPARED_MEMBERS])
    return list(map(int, np.argsort(-table.mean(1), kind="stable")))
