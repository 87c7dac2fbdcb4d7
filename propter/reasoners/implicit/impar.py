"""ImpAr (Laparra and Rigau 2013): earlier uses of the predicate, or else the salient mention."""

import numpy as np

from propter.neural.arrays import Array
from propter.reasoners.implicit.gaps import Gaps
from propter.reasoners.implicit.prototypes import fitness
from propter.reasoners.implicit.scene import NONE

RECENCY = 100
MOST_SALIENT = 310
SENTENCES_BACK = 2
CONSISTENT = 0.15  # the least share of a role's overt fillers that a candidate's type must have


def salience(gaps: Gaps) -> Array:
    """From 0 to 1."""
    points = gaps.scene.prominence[gaps.words] + RECENCY * (gaps.sentences_back == 0)
    return np.asarray(points / MOST_SALIENT)


def damped(score: float, sentences: int) -> float:
    return score - RECENCY / MOST_SALIENT * (1 - 0.5**sentences)


def by_salience(gaps: Gaps) -> tuple[Array, Array]:
    in_reach = (gaps.sentences_back >= 0) & (gaps.sentences_back <= SENTENCES_BACK)
    is_commanded = gaps.paths.up == 0
    is_consistent = fitness(gaps)[1] >= CONSISTENT
    return gaps.best(
        salience(gaps), gaps.is_free_mention & in_reach & ~is_commanded & is_consistent
    )


def with_precedents(gaps: Gaps, words: Array, scores: Array) -> tuple[Array, Array]:
    """An overt filler of the same predicate earlier in the text overrules these choices."""
    earlier = gaps.narrowed(np.arange(len(gaps)), gaps.precedents[:, :1])
    inherited = earlier.is_free[:, 0]
    return np.where(inherited, earlier.words[:, 0], words), np.where(inherited, 1.0, scores)


def carried_over(gaps: Gaps, words: Array, scores: Array) -> tuple[Array, Array]:
    """A filler stays a candidate for the predicate's later uses, less salient each sentence."""
    sentences = gaps.scene.trees.sentence[gaps.predicates].tolist()
    chosen: dict[str, int] = {}
    for row, slot in enumerate(gaps.slots):
        last = chosen.get(slot)
        if last is not None:
            score = damped(scores[last], sentences[row] - sentences[last])
            if score > scores[row]:
                words[row], scores[row] = words[last], score
                continue
        if words[row] != NONE:
            chosen[slot] = row
    return words, scores


def by_impar(gaps: Gaps) -> tuple[Array, Array]:
    return with_precedents(gaps, *carried_over(gaps, *by_salience(gaps)))
