"""Discourse units, connectives, and relations in the manner of the Penn Discourse Treebank."""

from itertools import pairwise

import numpy as np

from propter.neural.arrays import IMPOSSIBLE, Array, Pairs, columns, softmax
from propter.neural.layers.edges import SpanKind, find_spans
from propter.neural.reading import Reading
from propter.neural.trees import Trees
from propter.text.document import DiscourseRelation, Span

NO_RELATION = "NoRel"
NO_SENSE = (NO_RELATION, "EntRel", "Hypophora")  # labels that no connective has
PRIOR_WEIGHT, UNSEEN = 0.3, 0.2  # of a connective's usual senses, beside the head; set on dev
FIRST, SECOND, UNMARKED = range(3)  # the outputs of the `arguments` head


def find_units(reading: Reading) -> list[Span]:
    opens = np.union1d(np.flatnonzero(reading.tags["unit"]), reading.trees.bounds)
    return [reading.span(start, end) for start, end in pairwise(opens.tolist())]


def find_connectives(reading: Reading, start: int, end: int) -> Array:
    """One row of first word and end for each connective."""
    tags, sentence = reading.tags["connective"], reading.trees.sentence
    found: list[list[int]] = []
    for word in (start + np.flatnonzero(tags[start:end])).tolist():
        joined = found and found[-1][1] == word and sentence[word - 1] == sentence[word]
        if joined and tags[word] == 2:
            found[-1][1] += 1
        else:
            found.append([word, word + 1])
    return np.array(found, np.int64).reshape(-1, 2)


def argument_pairs(trees: Trees, connectives: Array) -> Pairs:
    """Each connective's first word with the words that may head an argument."""
    group, word = trees.around(connectives, before=2)
    left = connectives[group]
    kept = (trees.sentence[word] == trees.sentence[left]) | (trees.depth[word] <= 2)
    group, left, word = group[kept], left[kept], word[kept]
    return Pairs(left, word, columns(*trees.pair_features(left, word)), group)


def clause_pairs(trees: Trees, start: int, end: int) -> Pairs:
    """Each clause with the one that governs it: a relation may hold with no connective."""
    clausal = trees.attached_as("advcl", "conj", "parataxis", "acl", "xcomp")[start:end]
    words = start + np.flatnonzero(clausal)
    heads = trees.heads[words]
    return Pairs(words, heads, columns(*trees.pair_features(words, heads)), np.arange(len(words)))


def relation_words(
    reading: Reading, relations: list[DiscourseRelation]
) -> tuple[Array, Array, Array]:
    """The word ranges of given relations' arguments and connectives."""
    spans = [span for each in relations for span in (each.first, each.second, each.connective)]
    ranges = np.array([reading.words_in(span) if span else (0, 0) for span in spans])
    return ranges[0::3], ranges[1::3], ranges[2::3]


def sense_inputs(reading: Reading, first: Array, second: Array, connectives: Array) -> list[Array]:
    """Ranges and heads of both arguments, and the range of the connective (empty for none)."""
    ranges = np.stack([first, second, connectives], axis=1)
    heads = np.array([[reading.trees.head_of(*words) for words in row[:2]] for row in ranges])
    return [ranges, heads, columns(*reading.trees.pair_features(heads[:, 0], heads[:, 1]))]


def sense_scores(reading: Reading, first: Array, second: Array, connectives: Array) -> Array:
    ranges, heads, features = sense_inputs(reading, first, second, connectives)
    start, end = ranges[ranges[..., 1] > 0].min(), ranges.max()
    ranges = np.maximum(ranges - start, 0)
    scores = reading.networks.run(
        "senses", reading.states[start:end], ranges, heads - start, features
    )
    return np.asarray(scores + PRIOR_WEIGHT * sense_priors(reading, connectives))


def sense_priors(reading: Reading, connectives: Array) -> Array:
    """The log of how often each connective had each sense in training."""
    inventory = reading.networks.inventory
    wordings = (" ".join(reading.forms[start:end]).lower() for start, end in connectives.tolist())
    seen = (inventory.sense_counts.get(wording, {}) for wording in wordings)
    return np.log([[each.get(sense, 0) + UNSEEN for sense in inventory.senses] for each in seen])


def explicit_heads(reading: Reading, connectives: Array) -> Array:
    """The heads of both arguments of each connective."""
    if not len(connectives):
        return connectives
    pairs = argument_pairs(reading.trees, connectives[:, 0])
    scores = reading.score("arguments", pairs)
    second = pairs.choose(scores[:, SECOND])
    taken = pairs.right == second[pairs.group]
    return columns(pairs.choose(scores[:, FIRST] + taken * IMPOSSIBLE), second)


def unmarked_heads(reading: Reading, start: int, end: int) -> Array:
    pairs = clause_pairs(reading.trees, start, end)
    if not len(pairs.left):
        return np.empty((0, 2), np.int64)
    related = reading.score("arguments", pairs)[:, UNMARKED] > 0
    return columns(pairs.right[related], pairs.left[related])


def adjacent_sentences(reading: Reading, start: int, end: int, joined: Array) -> Array:
    """The ranges of neighbouring sentences of a block, unless a connective joins them."""
    trees = reading.trees
    later = np.arange(trees.sentence[start], trees.sentence[end - 1] + 1)
    across = trees.sentence[joined]
    later = np.setdiff1d(later, across.max(1)[across[:, 0] != across[:, 1]])
    later = later[~reading.opens_block[trees.bounds[later]]]
    return columns(*(trees.bounds[later + step] for step in (-1, 0, 0, 1))).reshape(-1, 2, 2)


def find_relations(reading: Reading, start: int, end: int) -> list[DiscourseRelation]:
    """The relations whose connective, or else later argument, lies in these words."""
    connectives = find_connectives(reading, start, end)
    explicit = explicit_heads(reading, connectives)
    distinct = explicit[:, 0] != explicit[:, 1]
    connectives, explicit = connectives[distinct], explicit[distinct]
    heads = np.concatenate([explicit, unmarked_heads(reading, start, end)])
    clauses = find_spans(
        reading, heads.ravel(), heads[:, ::-1].ravel(), SpanKind.DISCOURSE_ARGUMENT
    ).reshape(-1, 2, 2)
    arguments = np.concatenate([clauses, adjacent_sentences(reading, start, end, explicit)])
    if not len(arguments):
        return []
    connectives = np.pad(connectives, ((0, len(arguments) - len(explicit)), (0, 0)))
    senses = reading.networks.inventory.senses
    scores = sense_scores(reading, arguments[:, 0], arguments[:, 1], connectives)
    scores[: len(clauses), np.isin(senses, NO_SENSE)] = IMPOSSIBLE
    return [
        DiscourseRelation(
            "explicit" if connective[1] else "implicit",
            senses[chances.argmax()],
            reading.span(*first),
            reading.span(*second),
            reading.span(*connective) if connective[1] else None,
            round(float(chances.max()), 2),
        )
        for (first, second), connective, chances in zip(
            arguments.tolist(), connectives.tolist(), softmax(scores), strict=True
        )
        if senses[chances.argmax()] != NO_RELATION
    ]
