"""Grows a head word into a span, given the head at the other end of its link."""

from enum import IntEnum

import numpy as np

from propter.neural.arrays import IMPOSSIBLE, Array, Pairs, columns
from propter.neural.reading import Reading
from propter.neural.trees import PAIR_FEATURES, Trees

EDGE_FEATURES = PAIR_FEATURES + 6
CLOSERS = {"(": ")", "[": "]", "“": "”", '"': '"'}
CLOSING_REACH = 3  # words


class SpanKind(IntEnum):
    CAUSE = 0
    EFFECT = 1
    DISCOURSE_ARGUMENT = 2
    MENTION = 3


def edge_pairs(trees: Trees, heads: Array, others: Array, kind: SpanKind) -> Pairs:
    """Each head with every word of its sentence, as a possible first or last word."""
    group, word = trees.around(heads)
    head, other = heads[group], others[group]
    paths = trees.paths(head, word)
    branch = np.where(paths.right_branch < 0, word, paths.right_branch)
    outward = np.where(word < head, -1, 1)
    beyond = np.clip(word + outward, 0, len(trees.heads) - 1)
    leaves_sentence = (beyond == word) | (trees.sentence[beyond] != trees.sentence[word])
    to_other = trees.paths(head, other)
    same_sentence = trees.sentence[other] == trees.sentence[head]
    features = columns(
        *trees.pair_features(head, word, paths),
        np.full(len(word), int(kind)),
        (word == trees.first[head])
        + 2 * (word == trees.last[head])
        + 4 * (word == trees.first[branch])
        + 8 * (word == trees.last[branch]),
        np.where(leaves_sentence, 63, trees.relation_of(trees.paths(head, beyond).right_branch)),
        np.where(leaves_sentence, 63, trees.upos[beyond]),
        same_sentence * (1 + (to_other.up == 0) + 2 * (to_other.down == 0))
        + 5 * (other < head)
        + 10 * ((word - other) * (head - other) <= 0),
        (branch == to_other.right_branch)
        + 2 * ((trees.first[other] <= word) & (word <= trees.last[other])),
    )
    return Pairs(head, word, features, group)


def edge_limits(pairs: Pairs, others: Array) -> Array:
    """Added to the scores: a span holds its head, and stops short of the other head."""
    head, word, other = pairs.left, pairs.right, others[pairs.group]
    reaches_other = (other != head) & ((word - other) * (head - other) <= 0)
    barred = np.stack([word > head, word < head], axis=1) | reaches_other[:, None]
    return np.asarray(barred * IMPOSSIBLE, np.float32)


def find_spans(reading: Reading, heads: Array, others: Array, kind: SpanKind) -> Array:
    """One row of first word and end for each head."""
    if not len(heads):
        return np.empty((0, 2), np.int64)
    pairs = edge_pairs(reading.trees, heads, others, kind)
    scores = reading.score("edges", pairs) + edge_limits(pairs, others)
    return columns(pairs.choose(scores[:, 0]), pairs.choose(scores[:, 1]) + 1)


def completed(forms: list[str], start: int, end: int) -> tuple[int, int]:
    """A span with its per cent sign, and with the near end of a bracket that it opens."""
    end += forms[end : end + 1] == ["%"]
    for opener, closer in CLOSERS.items():
        inside, after = forms[start:end], forms[end : end + CLOSING_REACH]
        unclosed = (
            inside.count(opener) % 2
            if opener == closer
            else inside.count(opener) > inside.count(closer)
        )
        if unclosed and closer in after[: 1 if opener == closer else None]:
            end += after.index(closer) + 1
    return start, end
