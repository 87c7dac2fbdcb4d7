"""Causal links: each word that may head an event points at the head of its cause, or at itself."""

import numpy as np

from propter.neural.arrays import Array, Pairs, columns, distance_class, softmax
from propter.neural.layers.edges import SpanKind, completed, find_spans
from propter.neural.reading import Reading
from propter.neural.trees import PAIR_FEATURES, Trees
from propter.text.document import CausalLink

CAUSE_FEATURES = PAIR_FEATURES + 3
REACH = 8  # sentences between an effect and its cause
PHRASE_REACH = 12  # words
LINK, EXPLICIT = range(2)  # the outputs of the `causes` head
WEAKEST_LINK = 0.1
LINKS_PER_EFFECT = 3


def clause_heads(trees: Trees) -> Array:
    clausal = trees.attached_as("root", "advcl", "ccomp", "parataxis") | trees.governs("nsubj")
    return np.asarray(clausal | (trees.tagged("VERB") & ~trees.attached_as("amod", "case")))


def event_heads(trees: Trees) -> Array:
    """Which words may head an effect or a cause."""
    content = trees.tagged("VERB", "NOUN", "PROPN", "ADJ", "NUM")
    minor = trees.attached_as("compound", "flat", "fixed", "nummod", "case")
    modifier = trees.attached_as("amod") & ~trees.tagged("VERB")
    return np.asarray(clause_heads(trees) | (content & ~minor & ~modifier))


def phrase_reach(trees: Trees) -> Array:
    """How many words before and after each word its phrase takes in."""
    words = np.arange(len(trees.heads))
    return np.minimum(columns(words - trees.first, trees.last - words), PHRASE_REACH)


def cause_pairs(reading: Reading, effects: Array, events: Array, clauses: Array) -> Pairs:
    """Each effect with the events near it and the clauses in reach. With itself means no cause."""
    trees = reading.trees
    group, word = trees.around(effects, REACH, REACH)
    apart = np.abs(trees.sentence[word] - trees.sentence[effects][group])
    allowed = np.select(
        [apart <= 1, apart <= 3],
        [events[word], clauses[word]],
        clauses[word] & (trees.depth[word] <= 1),
    )
    group, word = group[allowed], word[allowed]
    effect = effects[group]
    features = columns(
        *trees.pair_features(effect, word),
        distance_class(reading.block[word] - reading.block[effect]),
        distance_class(trees.last[word] - trees.first[word]),
        trees.upos[effect] + 20 * clauses[effect],
    )
    return Pairs(effect, word, features, group)


def find_links(
    reading: Reading, effects: Array, events: Array, clauses: Array, reach: Array
) -> list[CausalLink]:
    if not len(effects):
        return []
    pairs = cause_pairs(reading, effects, events, clauses)
    scores = reading.score("causes", pairs, reach)
    chances = softmax(pairs.table(scores[:, LINK]))[pairs.group, pairs.slot]
    chances[pairs.left == pairs.right] = 0
    cutoff = np.sort(pairs.table(chances, 0), axis=1)[:, -LINKS_PER_EFFECT:][:, 0]
    kept = np.flatnonzero(chances >= np.maximum(cutoff, WEAKEST_LINK)[pairs.group])
    effect_heads, cause_heads = pairs.left[kept], pairs.right[kept]
    effect_words = find_spans(reading, effect_heads, cause_heads, SpanKind.EFFECT)
    cause_words = find_spans(reading, cause_heads, effect_heads, SpanKind.CAUSE)
    return [
        CausalLink(
            reading.span(*completed(reading.forms, *effect)),
            reading.span(*completed(reading.forms, *cause)),
            reading.spans[pairs.left[pair]],
            reading.spans[pairs.right[pair]],
            "explicit" if scores[pair, EXPLICIT] > 0 else "implicit",
            round(float(chances[pair]), 2),
        )
        for pair, effect, cause in zip(kept, effect_words, cause_words, strict=True)
    ]
