"""What the RST parser sees of a stretch of discourse units: each unit, and each way to split a run.

A node is a row of three unit numbers: its first, the first of its second child, and its end.
"""

from collections.abc import Callable

import numpy as np

from propter.neural.arrays import Array, Pairs, columns, distance_class, expand_ranges, softmax
from propter.neural.reading import Reading

UNIT_FEATURES, NODE_FEATURES = 12, 24
UNIT_STATES = 3  # the mean, the head word and the first word
SPLIT_WIDTH = 64  # of what is prepared for a unit, so much is for scoring splits
CLOSERS = {mark: number for number, mark in enumerate('.,:;?!")”-—', 1)}
LIKENESS_STEPS = np.array([-0.2, -0.1, -0.05, -0.02, 0.001, 0.01, 0.02, 0.04, 0.07, 0.1, 0.2, 0.4])
DEEPEST_HEADING = 6


class Break:
    """What stands between a unit and the one before. Higher headings are HEADING + 1, + 2 ..."""

    UNIT, SENTENCE, ITEM, PARAGRAPH, HEADING = range(5)


class Units:
    """A document's units as words, syntax and layout. Every array has a row a unit."""

    def __init__(self, reading: Reading) -> None:
        self.reading, trees = reading, reading.trees
        words = np.array([reading.words_in(unit) for unit in reading.document.units])
        self.starts, self.ends = words.T
        self.heads = self._heads()
        self.content = trees.tagged("NOUN", "PROPN", "VERB", "ADJ", "NUM")
        block_breaks = np.array(
            [
                Break.HEADING + DEEPEST_HEADING - min(block.level, DEEPEST_HEADING)
                if block.kind == "heading"
                else Break.PARAGRAPH
                if block.kind == "paragraph"
                else Break.ITEM
                for block in reading.document.blocks
            ]
            or [Break.PARAGRAPH]
        )
        block = reading.block[self.starts]
        self.kinds = np.minimum(block_breaks[block], Break.HEADING)
        opens_sentence = np.diff(trees.sentence[self.starts], prepend=-1) != 0
        self.breaks = np.where(np.diff(block, prepend=-2), block_breaks[block], opens_sentence)

    def _heads(self) -> Array:
        """The highest word of each, and of these the first; punctuation only for want of others."""
        trees = self.reading.trees
        group, words = expand_ranges(self.starts, self.ends)
        rank = trees.depth[words] + len(self.reading) * trees.tagged("PUNCT")[words]
        firsts = group.searchsorted(np.arange(len(self.starts)))
        return np.asarray(words[np.lexsort((rank, group))[firsts]])


class Stretch:
    """Its tables have a cell for each run of units, so it must be short."""

    def __init__(self, units: Units, start: int, end: int) -> None:
        reading, trees = units.reading, units.reading.trees
        starts, ends, heads = (each[start:end] for each in (units.starts, units.ends, units.heads))
        self.size, self.kinds = end - start, units.kinds[start:end]
        self._opens_text = start == 0
        self.breaks = np.r_[units.breaks[start:end], Break.HEADING]
        self._break_classes = np.minimum(self.breaks, Break.HEADING)
        self._sentences, self._blocks = (np.cumsum(self.breaks > each) for each in (0, 1))
        self._relations, numbers = trees.relations[heads], np.arange(self.size)
        governors = starts.searchsorted(trees.heads[heads], side="right") - 1
        self._governors = np.where(governors < 0, numbers, governors)
        self._strongest = _over_runs(np.maximum.accumulate, self.breaks[:-1], 0)
        ranks = trees.depth[heads] * self.size + numbers
        self._tops = _over_runs(np.minimum.accumulate, ranks, ranks.max()) % self.size
        self._distances = distance_class(np.arange(self.size))
        self._arcs = _totals(self._governors[:, None] == numbers)

        ranges = zip(starts.tolist(), ends.tolist(), strict=True)
        means = np.array([reading.states[first:stop].sum(0) for first, stop in ranges])
        means /= (ends - starts)[:, None]
        self.states = np.hstack([means, reading.states[heads], reading.states[starts]])
        views = means - means.mean(0), _lemma_counts(units, starts, ends)
        self._likeness = np.array([_totals(_cosines(vectors)) for vectors in views])
        nearby = np.maximum(numbers - 4, 0), numbers, np.minimum(numbers + 4, self.size)
        self.features = columns(
            self._break_classes[:-1],
            self._break_classes[1:],
            self.kinds,
            self._relations,
            trees.upos[heads],
            trees.upos[starts],
            distance_class(self._governors - numbers),
            distance_class(ends - starts),
            distance_class(numbers),
            np.array([CLOSERS.get(reading.forms[last][-1], 0) for last in (ends - 1).tolist()]),
            *LIKENESS_STEPS.searchsorted(self._likeness_across(*nearby)),
        )

    def splits(self, starts: Array, ends: Array) -> tuple[Array, Array]:
        """The nodes that each run may be, after the number of the run.

        No sentence is split before it stands alone, nor a section before it is parted from those
        of its rank. What leads up to the first of them, such as a title, may go first.
        """
        group, split = expand_ranges(starts + 1, ends)
        start, end, own = starts[group], ends[group], self.breaks[split]
        strongest = self._strongest[start + 1, end - 1]
        is_above = (self.breaks[start] > strongest) | ((start == 0) & self._opens_text)
        leads_up = is_above & (self._strongest[start + 1, split] < Break.HEADING)
        is_free = (own > Break.UNIT) & ((strongest < Break.HEADING) | leads_up)
        allowed = (own == strongest) | is_free
        return group[allowed], columns(start, split, end)[allowed]

    def descend(self, score: Callable[[Array], Array]) -> tuple[Array, Array]:
        """Splits each run at its best place. Gives the nodes, largest first, and their chances."""
        sentences = np.r_[0, 1 + np.flatnonzero(self.breaks[1:])]
        starts, ends = sentences[:-1], sentences[1:]  # sure to be nodes, so they need not wait
        if len(starts) > 1:
            starts, ends = np.r_[0, starts], np.r_[self.size, ends]
        starts, ends = starts[ends - starts > 1], ends[ends - starts > 1]
        nodes, chances = [], []
        while len(starts):
            group, choices = self.splits(starts, ends)
            scores = score(choices) if len(group) > len(starts) else np.zeros(len(group))
            table = Pairs(group, group, choices, group).table(scores)
            nodes.append(choices[group.searchsorted(np.arange(len(starts))) + table.argmax(1)])
            chances.append(softmax(table).max(1))
            starts, ends = nodes[-1][:, :2].ravel(), nodes[-1][:, 1:].ravel()
            in_sentence = (self.breaks[nodes[-1][:, 1]] == Break.UNIT).repeat(2)
            due = (ends - starts > 1) & in_sentence
            due |= self._sentences[starts] < self._sentences[ends - 1]
            starts, ends = starts[due], ends[due]
        found = np.concatenate(nodes)
        order = np.argsort(found[:, 0] - found[:, 2], kind="stable")
        return found[order], np.concatenate(chances)[order]

    def inputs(self, nodes: Array) -> tuple[Array, Array]:
        """The nodes, each with the syntactic top of either child, and their features."""
        start, split, end = nodes.T
        firsts, stops = nodes.T[:2], nodes.T[1:]  # these and the next have a row a child
        lasts, sizes = stops - 1, stops - firsts
        left, right = tops = self._tops[firsts, lasts]
        inner = self._strongest[np.minimum(firsts + 1, self.size - 1), lasts]
        inside = (sizes > 1) * (1 + np.minimum(inner, Break.HEADING))
        exits = np.minimum(sizes - _sum(self._arcs, firsts, stops, firsts, stops), 3)
        crossing = np.minimum(_sum(self._arcs, firsts, stops, firsts[::-1], stops[::-1]), 3)
        before, between, after = self._break_classes[nodes.T]
        above_left, above_right = self._governors[tops]
        pairs = (end - start) * (end - start - 1)
        across = self._likeness_across(start, split, end)
        near = self._likeness_across(
            np.maximum(start, split - 3), split, np.minimum(end, split + 3)
        )
        overall = _sum(self._likeness, start, end, start, end) / pairs
        features = [
            *(between * 6 + inside),
            between * 5 + before,
            between * 5 + after,
            inside[0] * 5 + self.kinds[start],
            *self._distances[sizes],
            *self._distances[self._sentences[lasts] - self._sentences[firsts]],
            *self._distances[self._blocks[lasts] - self._blocks[firsts]],
            8 * sizes[0] // (end - start),
            2 * (start == 0) + (end == self.size),
            *self._relations[tops],
            crossing[0] * 4 + crossing[1],
            exits[0] * 4 + exits[1],
            (above_left == right)
            + 2 * (above_right == left)
            + 4 * (above_left == above_right)
            + 8 * (right == split)
            + 16 * (left == split - 1),
            *LIKENESS_STEPS.searchsorted(np.concatenate([across, overall - across, near])),
        ]
        return np.hstack([nodes, tops.T]), np.array(features, np.int64).T.copy()

    def _likeness_across(self, start: Array, split: Array, end: Array) -> Array:
        """The mean cosine of units on either side of a split: by meaning, and by lemmas."""
        pairs = np.maximum((split - start) * (end - split), 1)
        return np.asarray(_sum(self._likeness, start, split, split, end) / pairs)


def _over_runs(accumulate: Callable[..., Array], values: Array, neutral: int) -> Array:
    """Cell (i, j) holds the result for the values from i to j, both included."""
    return accumulate(np.where(np.tri(len(values), k=-1, dtype=bool), neutral, values), axis=1)


def _totals(table: Array) -> Array:
    totals = np.zeros((len(table) + 1,) * 2, np.result_type(table, np.int64))
    totals[1:, 1:] = table
    return totals.cumsum(0).cumsum(1)


def _sum(totals: Array, top: Array, bottom: Array, left: Array, right: Array) -> Array:
    """The sum of a rectangle of the table whose `_totals` these are."""
    up_to_right = totals[..., bottom, right] - totals[..., top, right]
    return np.asarray(up_to_right - totals[..., bottom, left] + totals[..., top, left])


def _cosines(vectors: Array) -> Array:
    """Of each row with each other one; zero with itself."""
    scaled = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)
    cosines = np.asarray(scaled @ scaled.T)
    np.fill_diagonal(cosines, 0)
    return cosines


def _lemma_counts(units: Units, starts: Array, ends: Array) -> Array:
    """For each unit, its content lemmas, the rarer in these units the heavier."""
    group, words = expand_ranges(starts, ends)
    group, words = group[units.content[words]], words[units.content[words]]
    numbers: dict[str, int] = {}
    lemmas = [numbers.setdefault(units.reading.lemmas[at], len(numbers)) for at in words.tolist()]
    counts = np.zeros((len(starts), len(numbers)), np.float32)
    counts[group, np.array(lemmas, np.int64)] = 1
    return np.asarray(counts * np.log((len(starts) + 1) / counts.sum(0)))
