"""The form of a mention, and how readily each form takes an antecedent."""

import numpy as np

from propter.neural.arrays import Array
from propter.neural.reading import Reading
from propter.neural.trees import RELATIONS
from propter.text.pronouns import DEMONSTRATIVES

PRONOUN, NAME, DEFINITE, INDEFINITE, BARE = range(5)

# Added to a link's score: a row for each form of the later mention, and columns for an earlier one
# with another head, with the same head, and with the same words. Tuned on OntoGUM dev.
LINK_BIAS = np.array(
    [
        [0.5, 0.5, 0.5],
        [0.5, -0.5, 3.5],
        [0.5, 1.0, 3.0],
        [-3.0, -3.0, -3.0],
        [-0.5, -0.5, -1.5],
    ]
)


def nouns_with(reading: Reading, determiners: set[str]) -> Array:
    trees, found = reading.trees, np.zeros(len(reading), bool)
    for word in np.flatnonzero(trees.attached_as("det")).tolist():
        found[trees.heads[word]] |= reading.forms[word].lower() in determiners
    return np.asarray(found & trees.tagged("NOUN"))


def definite_nouns(reading: Reading) -> Array:
    """Which words are nouns with "the", a demonstrative or a possessor."""
    trees, possessed = reading.trees, np.zeros(len(reading), bool)
    possessed[trees.heads[trees.relations == RELATIONS.index("nmod:poss")]] = True
    determined = nouns_with(reading, {"the", *DEMONSTRATIVES})
    return np.asarray(determined | (possessed & trees.tagged("NOUN")))


def referring_forms(reading: Reading, heads: Array) -> Array:
    tests = {
        PRONOUN: reading.trees.tagged("PRON"),
        NAME: reading.trees.tagged("PROPN"),
        DEFINITE: definite_nouns(reading),
        INDEFINITE: nouns_with(reading, {"a", "an"}),
    }
    return np.select(list(tests.values()), list(tests), BARE)[heads]


def link_bias(forms: Array, same_head: Array, same_words: Array) -> Array:
    return np.asarray(LINK_BIAS[forms, np.where(same_words, 2, same_head)])
