"""Naive Bayes over the cues of coreference resolution (Laparra and Rigau 2013, IWCS)."""

import numpy as np

from propter.neural.arrays import Array, distance_class
from propter.reasoners.implicit.gaps import Gaps
from propter.reasoners.implicit.prototypes import fitness

VALUES = 64  # that a cue may take
TYPE_SHARES = [0.02, 0.05, 0.1, 0.2, 0.35, 0.5]


def centers(gaps: Gaps) -> tuple[Array, Array, Array]:
    """Is it the sentence's backward-looking center, its preferred one, or that of the last?"""
    scene, referents = gaps.scene, gaps.referents
    sentence = scene.trees.sentence[gaps.predicates, None]
    return (
        referents == scene.backward[sentence],
        referents == scene.preferred[sentence],
        (referents == scene.preferred[sentence - 1]) & (sentence > 0),
    )


def cues(gaps: Gaps, type_shares: Array) -> list[Array]:
    """A table of categories for each cue. The first gives the prior of the role."""
    scene, trees, words, paths = gaps.scene, gaps.scene.trees, gaps.words, gaps.paths
    backward, preferred, preferred_before = centers(gaps)
    quotation, own_quotation = scene.quotations[words], scene.quotations[gaps.predicates, None]
    nearness = 1 + np.minimum(paths.up, 4) * 5 + np.minimum(paths.down, 4)
    return [
        np.broadcast_to((2 * gaps.roles + scene.is_noun[gaps.events])[:, None], words.shape),
        np.digitize(type_shares, TYPE_SHARES),
        trees.upos[words],
        trees.relations[words],
        nearness * (gaps.sentences_back == 0),
        distance_class(gaps.sentences_back),
        (quotation > 0) + 2 * (own_quotation > 0) + 4 * (quotation == own_quotation),
        np.minimum(scene.mention_count[words], 5),
        backward + 2 * preferred + 4 * preferred_before,
    ]


def log_odds(gaps: Gaps, type_shares: Array) -> Array:
    ratios = np.array(gaps.knowledge.parameters.log_ratios)
    return np.asarray(sum(map(np.take, ratios, cues(gaps, type_shares))))


def by_naive_bayes(gaps: Gaps) -> tuple[Array, Array]:
    return gaps.best(1 / (1 + np.exp(-log_odds(gaps, fitness(gaps)[1]))), gaps.is_free)


def count_cues(gaps: Gaps, is_filler: Array) -> Array:
    """By class, cue and value. Counts of several batches add up."""
    tables = cues(gaps, fitness(gaps)[1])
    return np.array(
        [
            [np.bincount(table[gaps.is_free & members], minlength=VALUES) for table in tables]
            for members in (~is_filler, is_filler)
        ]
    )


def log_ratios(counts: Array) -> list[list[float]]:
    """Add-one estimates. The odds of the classes are folded into the first cue."""
    others, fillers = np.log((counts + 1) / (counts + 1).sum(2, keepdims=True))
    ratios = fillers - others
    ratios[0] += np.log((counts[1, 0].sum() + 1) / (counts[0, 0].sum() + 1))
    ratios[counts.sum(0) == 0] = 0
    return [list(map(float, row)) for row in ratios.round(3)]
