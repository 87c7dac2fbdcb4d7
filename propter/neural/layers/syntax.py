"""Tags, lemmas, sentences and dependency trees."""

from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from os.path import commonprefix

import numpy as np
from ufal.chu_liu_edmonds import chu_liu_edmonds

from propter.neural.arrays import Array, Pairs, columns, distance_class
from propter.neural.inventory import Inventory
from propter.neural.reading import Reading
from propter.neural.trees import RELATIONS, UPOS, Trees, passages
from propter.text.document import Word
from propter.text.layers import ABSENT

LONGEST_SENTENCE = 200  # words; a longer one is parsed in parts, so that time stays linear
TAGGED_AT_ONCE = 2048
PARSED_AT_ONCE = 256
LEMMA_GUESSES = 4
ROOT = RELATIONS.index("root")
CASINGS: dict[str, Callable[[str], str]] = {
    "lower": str.lower,
    "keep": str,
    "title": str.capitalize,
}


def lemma_rule(form: str, lemma: str) -> str:
    """The edit from form to lemma, as `casing ending replacement`."""
    stems = {name: commonprefix([case(form), lemma]) for name, case in CASINGS.items()}  # noqa: RUF071
    casing = max(stems, key=lambda name: len(stems[name]))
    kept = len(stems[casing])
    return "\t".join([casing, CASINGS[casing](form)[kept:], lemma[kept:]])


def lemmatise(form: str, upos: str, rules: list[int], inventory: Inventory) -> str:
    """The lemma seen in training, else that of the best rule that fits. A verb should be known."""
    if seen := inventory.lemmas.get(f"{upos} {form.lower()}"):
        return seen
    guesses = []
    for rule in rules:
        casing, ending, replacement = inventory.lemma_rules[rule].split("\t")
        cased = CASINGS[casing](form)
        if cased.endswith(ending) and (lemma := cased.removesuffix(ending) + replacement):
            if upos != "VERB" or lemma in inventory.rolesets:
                return lemma
            guesses.append(lemma)
    return guesses[0] if guesses else form


def tag(reading: Reading) -> None:
    """Fills `tags` and `lemmas`."""
    inventory = reading.networks.inventory
    found: dict[str, list[Array]] = {name: [] for name in inventory.tags}
    for start in range(0, len(reading), TAGGED_AT_ONCE):
        scores = reading.networks.run("tags", reading.states[start : start + TAGGED_AT_ONCE])
        for name, place in inventory.tags.items():
            if name == "lemma":
                found[name].append(np.argsort(-scores[:, place])[:, :LEMMA_GUESSES].copy())
            else:
                found[name].append(scores[:, place].argmax(1))
    reading.tags = {name: np.concatenate(parts) for name, parts in found.items()}
    rows = zip(
        reading.forms, reading.tags["upos"].tolist(), reading.tags["lemma"].tolist(), strict=True
    )
    reading.lemmas = [lemmatise(form, UPOS[upos], rules, inventory) for form, upos, rules in rows]


def sentence_bounds(reading: Reading) -> Array:
    """The document's own sentences where it has any, else those that the tagger found."""
    if reading.document.sentences:
        starts = reading.starts.searchsorted([span.start for span in reading.document.sentences])
        starts = np.union1d(starts, [0])  # a corpus may leave some text outside its sentences
    else:
        starts = np.flatnonzero(reading.opens_block | (reading.tags["sentence"] == 1))
    sentences = pairwise([*starts.tolist(), len(reading)])
    parts = [part for start, end in sentences for part in range(start, end, LONGEST_SENTENCE)]
    return np.array([*parts, len(reading)])


def best_tree(scores: Array) -> Array:
    """The heads of the best tree with one root. A word's score for itself is that for the root."""
    scores = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
    graph = np.full((len(scores) + 1,) * 2, np.nan)
    graph[1:, 1:] = scores
    graph[1:, 0] = scores.diagonal() - 1000  # so dear that a second root never pays
    np.fill_diagonal(graph, np.nan)
    return np.array([head - 1 for head in chu_liu_edmonds(graph)[0][1:]])


def arc_pairs(words: Array, heads: Array) -> Pairs:
    heads = np.where(heads < 0, words, heads)
    return Pairs(words, heads, columns(distance_class(heads - words)), np.arange(len(words)))


def parse(reading: Reading) -> None:
    """Fills `trees`."""
    bounds = sentence_bounds(reading)
    heads, relations = np.empty((2, len(reading)), np.int64)
    for start, end in passages(bounds, PARSED_AT_ONCE):
        states = reading.states[start:end]
        scores = reading.networks.run("arcs", states)
        local = bounds[bounds.searchsorted(start) : bounds.searchsorted(end) + 1] - start
        found = np.empty(end - start, np.int64)
        for first, last in pairwise(local.tolist()):
            tree = best_tree(scores[first:last, first:last])
            found[first:last] = np.where(tree < 0, -1, tree + first)
        labels = reading.networks.run(
            "relations", states, *arc_pairs(np.arange(end - start), found)[:3]
        )
        labels[:, ROOT] = np.where(found < 0, np.inf, -np.inf)
        heads[start:end] = np.where(found < 0, -1, found + start)
        relations[start:end] = labels.argmax(1)
    reading.trees = Trees(heads, relations, reading.tags["upos"], bounds)


def adopt_gold(reading: Reading) -> None:
    """A corpus's lemmas, tags and trees stand in for the model's, wherever it gives them."""
    words, trees = reading.document.words, reading.trees
    heads, relations, upos = trees.heads.copy(), trees.relations.copy(), trees.upos.copy()
    for at, word in enumerate(words):
        if word.lemma not in ABSENT:
            reading.lemmas[at] = word.lemma
        if word.upos in UPOS:
            upos[at] = UPOS.index(word.upos)
    for start, end in pairwise(trees.bounds.tolist()):
        given = [word.head for word in words[start:end]]
        if _is_tree(given, start):
            heads[start:end] = given
            relations[start:end] = [_known_relation(word) for word in words[start:end]]
    reading.tags["upos"] = upos
    reading.trees = Trees(heads, relations, upos, trees.bounds)


def _is_tree(heads: list[int], start: int) -> bool:
    """Whether the words from `start` on all lead to one root among themselves."""
    below = defaultdict(list)
    for word, head in enumerate(heads, start):
        below[head].append(word)
    reached = below[-1][:1]
    for word in reached:
        reached += below[word]
    return len(reached) == len(heads)


def _known_relation(word: Word) -> int:
    names = ("root",) if word.head < 0 else (word.relation, word.relation.partition(":")[0], "dep")
    return RELATIONS.index(next(name for name in names if name in RELATIONS))


def annotate(reading: Reading) -> None:
    """Gives the document its sentences and words."""
    trees, features = reading.trees, reading.networks.inventory.features
    rows = columns(trees.upos, reading.tags["features"], trees.heads, trees.relations).tolist()
    reading.document.sentences = [reading.span(*ends) for ends in pairwise(trees.bounds.tolist())]
    reading.document.words = [
        Word(span, lemma, UPOS[upos], features[feature], head, RELATIONS[relation])
        for span, lemma, (upos, feature, head, relation) in zip(
            reading.spans, reading.lemmas, rows, strict=True
        )
    ]
