"""A phrase cut down to what happened to what, and the vectors by which it is compared."""

import numpy as np

from propter.neural.arrays import Array
from propter.neural.meaning import meanings
from propter.reasoners.findings.survey import Source
from propter.reasoners.findings.vocabulary import NEGATIONS
from propter.reasoners.findings.wording import SUBJECTS, Wording

LONGEST_GIST = 24  # words
NAME_WEIGHT = 0.5  # names differ between documents that tell of the same kind of cause


def gist(wording: Wording, head: int, core: range) -> list[int]:
    """The words of a phrase that say what happened to what, without where and when."""
    kept = set(core)
    for word in core:
        if word != head and word in kept and is_circumstance(wording, word):
            rest = kept - set(wording.below(word))
            # A lone noun says too little: "the pressure", "a fire".
            if len(wording.specific(rest)) > (wording.relations[word] == "nmod"):
                kept = rest
    words = sorted(kept)
    start = max(min(words.index(head) - LONGEST_GIST // 2, len(words) - LONGEST_GIST), 0)
    words = words[start : start + LONGEST_GIST]
    while words[-1] != head and is_dangling(wording, words[-1]):
        words.pop()
    return words


def is_dangling(wording: Wording, last: int) -> bool:
    relation = wording.relations[last]
    is_minor = wording.tags[last] in ("PUNCT", "ADP", "CCONJ", "DET") and relation != "compound:prt"
    return is_minor or (relation == "acl" and bool(wording.dependents(last, "obl")))


def is_impersonal(source: Source, word: int, head: int) -> bool:
    """Whoever it befell, a fall is a fall."""
    wording = source.wording
    owners = wording.dependents(head, *SUBJECTS, "obj", "nmod:poss")
    return not any(each in source.people and each in wording.upwards(word) for each in owners)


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


def phrase_meanings(source: Source, texts: list[str]) -> Array:
    distinct = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    return meanings(list(distinct), source.survey.runtime)[[distinct[text] for text in texts]]


def cause_vectors(source: Source, gists: list[tuple[int, list[int]]]) -> Array:
    """For each head and its gist: the phrase's meaning, followed by that of its words."""
    phrases = [
        [word for word in words if is_impersonal(source, word, head)] for head, words in gists
    ]
    texts = list(map(source.wording.text, phrases))
    worded = [
        word_meanings(source, head, words) for (head, _), words in zip(gists, phrases, strict=True)
    ]
    return np.asarray(np.c_[phrase_meanings(source, texts), worded], np.float16)


def word_meanings(source: Source, head: int, words: list[int]) -> Array:
    """Two vectors end to end: what was involved, and what befell it. Either may be nought."""
    wording = source.wording
    specific = wording.specific(words)
    wrong = [word for word in words if wording.is_trouble([word])]
    denied = [word for word in specific if wording.is_negated(word) and wording.is_clause(word)]
    if denied:  # or every "did not" would be like every other
        wrong = [word for word in wrong if wording.forms[word] not in NEGATIONS]
    troubles = [word for word in specific if word in wrong] or wrong + denied
    if not troubles and head in specific and wording.tags[head] == "VERB":
        troubles = [head]  # or all that is said of one thing would be alike
    things = [word for word in specific if word not in troubles]

    def mean(part: list[int]) -> Array:
        weights = [NAME_WEIGHT if wording.tags[word] == "PROPN" else 1.0 for word in part]
        return unit(np.array(weights) @ source.keys[part])

    return np.concatenate([mean(things), mean(troubles)])


def unit(vector: Array) -> Array:
    return np.asarray(vector / (np.linalg.norm(vector) or 1))
