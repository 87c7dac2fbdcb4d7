"""Which of two events begins first, for verbs in one sentence or in two neighbours."""

import numpy as np

from propter.corpora.examples import Probe
from propter.neural.arrays import Array, columns, softmax
from propter.neural.reading import Reading
from propter.neural.trees import PAIR_FEATURES

ORDERS = ("before", "after", "simultaneous")  # of the left word's start against the right one's
STARTS = {"includes": "before", "included": "after"}
AUXILIARIES = ("", "be", "do", "have", "will", "would", "was", "were", "had")
MARKERS = ("", "after", "before", "when", "while", "as", "since", "until", "because", "that", "by")
REPORTING = ("say", "tell", "add", "report", "announce", "state", "note", "write", "explain")
ORDER_FEATURES = PAIR_FEATURES + 11


def order_inputs(reading: Reading, left: Array, right: Array) -> tuple[Array, Array, Array, Array]:
    """The states of only these words, their places among them, and the pairs' features."""
    trees = reading.trees
    words, places = np.unique(np.r_[left, right], return_inverse=True)
    auxiliary, marker = np.zeros((2, len(reading)), np.int64)
    for word in np.flatnonzero(trees.attached_as("aux", "mark") & (trees.heads >= 0))[::-1]:
        form, lemma = reading.forms[word].lower(), reading.lemmas[word].lower()
        if (name := form if form in AUXILIARIES else lemma) in AUXILIARIES:
            auxiliary[trees.heads[word]] = AUXILIARIES.index(name)
        elif lemma in MARKERS:
            marker[trees.heads[word]] = MARKERS.index(lemma)
    ending, reporting = np.zeros((2, len(reading)), np.int64)
    for word in words:
        form = reading.forms[word].lower()
        ending[word] = (
            form.endswith("ing") + 2 * form.endswith("s") + 3 * (form == reading.lemmas[word])
        )
        reporting[word] = reading.lemmas[word] in REPORTING
    features = columns(
        *trees.pair_features(left, right),
        *(each[side] for each in (auxiliary, marker, ending) for side in (left, right)),
        2 * reporting[left] + reporting[right],
        reporting[left] * 9
        + auxiliary[right]
        + 18 * (trees.sentence[left] == trees.sentence[right]),
        reporting[right] * 9
        + auxiliary[left]
        + 18 * (trees.sentence[left] == trees.sentence[right]),
        *(np.minimum(trees.depth[side], 4) for side in (left, right)),
    )
    return reading.states[words], places[: len(left)], places[len(left) :], features


def order_chances(reading: Reading, left: Array, right: Array) -> Array:
    """One row a pair, one column for each of `ORDERS`. `left` is the earlier word of each."""
    if not len(left):
        return np.zeros((0, len(ORDERS)))
    return softmax(reading.networks.run("order", *order_inputs(reading, left, right)))


def probed_verbs(reading: Reading, probes: list[Probe]) -> tuple[Array, Array, Array]:
    """The pairs of verbs that a corpus orders, each in the text's order, and their labels."""
    trees = reading.trees
    probes = [probe for probe in probes if probe.task == "order" and probe.label]
    first = reading.heads_of(probe.first for probe in probes)
    second = reading.heads_of(probe.second for probe in probes)
    labels = np.array([ORDERS.index(STARTS.get(p.label, p.label)) for p in probes], np.int64)
    labels = np.where((first > second) & (labels < 2), 1 - labels, labels)
    is_verb = trees.tagged("VERB")
    kept = is_verb[first] & is_verb[second] & (first != second)
    kept &= np.abs(trees.sentence[first] - trees.sentence[second]) < 2
    return np.minimum(first, second)[kept], np.maximum(first, second)[kept], labels[kept]
