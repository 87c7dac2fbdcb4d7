"""How much an event calls for a cause: the chance that a reader asks why it happened.

Schenk (2019, chapter 8) counts how often a predicate with certain roles also has a cause role.
This is a logistic regression over the same evidence, fitted to the events that why-questions are
about. It goes by words and syntax, and so holds for any model.
"""

import json
from collections.abc import Mapping
from functools import cache
from math import exp
from pathlib import Path

from propter.reasoners.findings.vocabulary import REMEDIES, TELLING, VAGUE
from propter.reasoners.findings.wording import SUBJECTS, Wording

WEIGHTS_FILE = Path(__file__).with_name("curiosity.json")


@cache
def shipped_weights() -> Mapping[str, float]:
    return dict(json.loads(WEIGHTS_FILE.read_text("utf-8")))


def is_candidate(wording: Wording, word: int) -> bool:
    """A clause with a subject, or a noun for trouble that is not part of a longer name."""
    if wording.dependents(word, *SUBJECTS):
        return wording.tags[word] in ("VERB", "ADJ", "NOUN", "ADV")
    is_trouble = wording.is_trouble([word]) and wording.relations[word] not in ("compound", "amod")
    return is_trouble and wording.tags[word] in ("VERB", "NOUN")


def features(wording: Wording, word: int) -> list[str]:
    tag, stem, core = wording.tags[word], wording.stems[word], wording.core(word)
    relations = {wording.relations[each] for each in wording.dependents(word)}
    signs = {
        "negated": wording.is_negated(word),
        "trouble": wording.is_trouble([word]),
        "trouble nearby": wording.is_trouble(each for each in core if each != word),
        "remedy": stem in REMEDIES,
        "telling": stem in TELLING,
        "vague": stem in VAGUE,
    }
    return [
        "bias",
        f"predicate {stem}",
        f"{tag} as {wording.relations[word]}",
        f"{tag} ending {wording.forms[word][-2:]}"
        if wording.forms[word].endswith(("ed", "ng"))
        else tag,
        f"specific words {min(len(wording.specific(core)), 8)}",
        *(f"{tag} {name}" for name, holds in signs.items() if holds),
        *(f"with {relation}" for relation in relations),
        *(
            f"with {form}"
            for form in wording.forms_of(word, "aux", "aux:pass", "cop", "mark", "compound:prt")
        ),
        *(f"subject {wording.tags[each]}" for each in wording.dependents(word, *SUBJECTS)),
    ]


def curiosity(wording: Wording, word: int, weights: Mapping[str, float]) -> float:
    return 1 / (1 + exp(-sum(weights.get(feature, 0) for feature in features(wording, word))))
