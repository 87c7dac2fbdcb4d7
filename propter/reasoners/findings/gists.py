"""A phrase cut down to what happened to what, and the vectors by which it is compared."""

import numpy as np

from propter.neural.arrays import Array
from propter.neural.meaning import meanings
from propter.reasoners.findings.survey import Source
from propter.reasoners.findings.wording import SUBJECTS, Wording

LONGEST_GIST = 24  # words
NAME_WEIGHT = 0.5  # names differ between documents that tell of the same kind of cause


def gist(wording: Wording, head: int, core: range) -> list[int]:
    """The words of a phrase that say what happened to what, without where and when."""
    kept = set(core)
    for word in core:
        if word != head and word in kept and is_circumstance(wording, word):
            rest = kept - set(wording.below(word))
            if wording.specific(rest):
                kept = rest
    words = sorted(kept)
    start = max(words.index(head) - LONGEST_GIST // 2, 0)
    words = words[start : start + LONGEST_GIST]
    while words[-1] != head and wording.tags[words[-1]] in ("PUNCT", "ADP", "CCONJ", "DET"):
        if wording.relations[words[-1]] == "compound:prt":
            break
        words.pop()
    return words


def is_circumstance(wording: Wording, word: int) -> bool:
    relation, head = wording.relations[word], wording.heads[word]
    if relation not in ("obl", "nmod", "obl:unmarked", "nmod:unmarked"):
        return False
    markers = wording.forms_of(word, "case")
    if "of" in markers:
        return False
    if relation == "obl" and wording.tags[word] == "NOUN" and word > head:
        # "stuck in a loop": the first phrase after a verb with no object completes it.
        others = wording.dependents(head, "obj", "xcomp", "obl", *SUBJECTS)
        is_first = not any(head < other < word for other in others)
        return not is_first or bool(markers & {"during", "after", "before", "since", "until"})
    return True


def phrase_meanings(source: Source, phrases: list[list[int]]) -> Array:
    texts = [" ".join(source.wording.forms[word] for word in words) for words in phrases]
    distinct = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    return meanings(list(distinct), source.survey.runtime)[[distinct[text] for text in texts]]


def word_meanings(source: Source, words: list[int]) -> Array:
    """Two vectors end to end: what was involved, and what went wrong. Either may be nought."""
    wording = source.wording
    specific = wording.specific(words)
    wrong = [word for word in words if wording.is_trouble([word])]
    denied = [word for word in specific if wording.is_negated(word) and wording.is_clause(word)]
    troubles = [word for word in specific if word in wrong] or wrong + denied
    things = [word for word in specific if word not in troubles]

    def mean(part: list[int]) -> Array:
        weights = [NAME_WEIGHT if wording.tags[word] == "PROPN" else 1.0 for word in part]
        return unit(np.array(weights) @ source.keys[part])

    return np.concatenate([mean(things), mean(troubles)])


def unit(vector: Array) -> Array:
    return np.asarray(vector / (np.linalg.norm(vector) or 1))
