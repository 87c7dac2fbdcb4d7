"""A text's dependency trees as arrays, so that features of many word pairs come at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from propter.neural.arrays import Array, distance_class, expand_ranges

UPOS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON"),
    *("PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)
RELATIONS = (
    *("acl", "acl:relcl", "advcl", "advcl:relcl", "advmod", "amod", "appos", "aux", "aux:pass"),
    *("case", "cc", "cc:preconj", "ccomp", "compound", "compound:prt", "conj", "cop", "csubj"),
    *("csubj:outer", "csubj:pass", "dep", "det", "det:predet", "discourse", "dislocated", "expl"),
    *("fixed", "flat", "goeswith", "iobj", "list", "mark", "nmod", "nmod:desc", "nmod:poss"),
    *("nmod:unmarked", "nsubj", "nsubj:outer", "nsubj:pass", "nummod", "obj", "obl", "obl:agent"),
    *("obl:unmarked", "orphan", "parataxis", "punct", "reparandum", "root", "vocative", "xcomp"),
)
NO_RELATION = len(RELATIONS)
LINEAGE_DEPTH = 16  # deeper branches are not told apart


class Paths(NamedTuple):
    """How to walk from one word to another: up to the ancestor that they share, then down."""

    up: Array
    down: Array
    left_branch: Array  # the last word below that ancestor on the way up, or -1
    right_branch: Array  # the first word on the way down, or -1


class Trees:
    def __init__(self, heads: Array, relations: Array, upos: Array, bounds: Array) -> None:
        """`heads` has -1 for roots. Sentence i runs from word `bounds[i]` to `bounds[i + 1]`."""
        self.heads, self.relations, self.upos, self.bounds = heads, relations, upos, bounds
        self.sentence = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
        self.depth = np.zeros(len(heads), np.int64)
        words = np.arange(len(heads))
        self.first, self.last = words.copy(), words.copy()  # of each word's subtree
        generations = [(words, words)]
        while len(words):
            words, ancestors = generations[-1]
            words, ancestors = words[heads[ancestors] >= 0], heads[ancestors][heads[ancestors] >= 0]
            self.depth[words] += 1
            np.minimum.at(self.first, ancestors, words)
            np.maximum.at(self.last, ancestors, words)
            generations.append((words, ancestors))
        self.lineage = np.full((len(heads), LINEAGE_DEPTH + 1), -1, np.int32)
        for words, ancestors in generations:
            kept = self.depth[ancestors] < LINEAGE_DEPTH
            self.lineage[words[kept], self.depth[ancestors[kept]]] = ancestors[kept]

    def tagged(self, *tags: str) -> Array:
        return np.isin(self.upos, [UPOS.index(tag) for tag in tags])

    def attached_as(self, *relations: str) -> Array:
        """Which words have one of these relations, or a subtype of it."""
        wanted = np.array([name.partition(":")[0] in relations for name in RELATIONS])
        return wanted[self.relations]

    def governs(self, *relations: str) -> Array:
        """Which words have a dependent with one of these relations."""
        found = np.zeros(len(self.heads), bool)
        found[self.heads[self.attached_as(*relations) & (self.heads >= 0)]] = True
        return found

    def head_of(self, start: int, end: int) -> int:
        """The highest of these words, a content word if there is one."""
        minor = np.isin(self.upos[start:end], MINOR_TAGS)
        return start + int((self.depth[start:end] + 100 * minor).argmin())

    def around(self, words: Array, before: int = 0, after: int = 0) -> tuple[Array, Array]:
        """For each word, all words of its sentence and of so many before and after it."""
        sentence = self.sentence[words]
        starts = self.bounds[np.maximum(sentence - before, 0)]
        ends = self.bounds[np.minimum(sentence + after + 1, len(self.bounds) - 1)]
        return expand_ranges(starts, ends)

    def paths(self, left: Array, right: Array) -> Paths:
        lineage = self.lineage[left]
        shared = ((lineage != self.lineage[right]) | (lineage < 0)).argmax(1)
        return Paths(
            self.depth[left] - shared + 1,
            self.depth[right] - shared + 1,
            self.lineage[left, shared],
            self.lineage[right, shared],
        )

    def relation_of(self, words: Array) -> Array:
        return np.where(words < 0, NO_RELATION, self.relations[words])

    def pair_features(self, left: Array, right: Array, paths: Paths | None = None) -> list[Array]:
        """The syntax between two words, as `PAIR_FEATURES` columns of categories."""
        paths = paths or self.paths(left, right)
        return [
            np.minimum(paths.up, 5) * 6 + np.minimum(paths.down, 5),
            self.relations[left],
            self.relations[right],
            self.relation_of(paths.left_branch),
            self.relation_of(paths.right_branch),
            self.upos[right],
            distance_class(right - left),
            distance_class(self.sentence[right] - self.sentence[left]),
        ]


PAIR_FEATURES = 8
MINOR_TAGS = [UPOS.index(tag) for tag in ("ADP", "CCONJ", "DET", "PART", "PUNCT", "SCONJ")]


def passages(bounds: Array, size: int) -> Iterator[tuple[int, int]]:
    """Runs of whole sentences, alike in length, of at most about `size` words."""
    count = -(-int(bounds[-1]) // size)
    cuts = np.unique(bounds[np.searchsorted(bounds, np.linspace(0, bounds[-1], count + 1))])
    yield from zip(cuts[:-1].tolist(), cuts[1:].tolist(), strict=True)
