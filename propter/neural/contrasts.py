"""Tells apart two events of one kind by the word in which they differ: north pump, south pump."""

import numpy as np

from propter.neural.arrays import Array
from propter.neural.trees import Trees

CLOSE_RIVALS = 6  # the events compared, and within how many log odds of the best
PENALTY = 4.0
OTHER_CLAUSES = ("conj", "advcl", "parataxis", "ccomp", "acl", "acl:relcl")


def contrast_penalties(
    trees: Trees, spellings: Array, asked: Array, events: Array, scores: Array
) -> Array:
    """For each event: whether a twin has a word of the question where it has another word."""
    penalties = np.zeros(len(events), np.float32)
    rivals = np.argsort(-scores, kind="stable")[:CLOSE_RIVALS]
    rivals = rivals[scores[rivals] > scores.max(initial=-np.inf) - 2 * CLOSE_RIVALS]
    is_telling = trees.tagged("PROPN", "NUM", "ADJ") | trees.attached_as("compound")
    apart = trees.attached_as(*OTHER_CLAUSES)
    words, asked_words = spellings[:, 0], set(asked[:, 0].tolist())

    def slots(event: int) -> dict[int, tuple[int, int]]:
        own = clause(trees, event, apart)
        return {words[at]: (trees.relations[at], trees.upos[at]) for at in own[is_telling[own]]}

    for one in rivals:
        for other in rivals:
            if one != other and spellings[events[one], 1] == spellings[events[other], 1]:
                own, twin = slots(events[one]), slots(events[other])
                missed = {twin[word] for word in twin.keys() & asked_words - own.keys()}
                instead = {own[word] for word in own.keys() - asked_words - twin.keys()}
                if missed & instead and not own.keys() & asked_words - twin.keys():
                    penalties[one] = PENALTY
    return penalties


def clause(trees: Trees, head: int, apart: Array) -> Array:
    """The words under a head, without those of the clauses that are `apart`."""
    words = np.arange(trees.first[head], trees.last[head] + 1)
    for other in words[apart[words] & (words != head)]:
        words = words[(words < trees.first[other]) | (words > trees.last[other])]
    return words
