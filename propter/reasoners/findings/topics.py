"""Which effects a topic or a question is about."""

from collections.abc import Iterable

import numpy as np

from propter.neural.analysis import sections_of
from propter.neural.arrays import Array
from propter.neural.meaning import meanings
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime
from propter.reasoners.findings.instances import Told
from propter.reasoners.findings.vocabulary import MISHAPS, SYNONYMS, TROUBLES, VAGUE
from propter.reasoners.findings.wording import CONTENT, Wording
from propter.reasoners.stems import stem

CLOSE = 0.57  # an effect this near in meaning needs none of the topic's words
NAMED = 0.35  # what an effect gains by having all those words
BESIDE = 0.17  # or by their standing in its sentence
PARTLY = -0.08  # one shared word draws two phrases together, whatever the others say
ASKING = set(
    map(stem, ("common", "usual", "frequent", "recurring", "typical", "most", "top", "biggest"))
)


def on_topic(question: Reading, runtime: Runtime, told: list[Told], effects: Array) -> Array:
    """For "what keeps breaking our deploys?": the effects in which a deploy goes wrong."""
    wording = Wording(question.document, sections_of(question))
    words = [word for word in range(len(question)) if wording.stems[word] not in ASKING]
    asks_for_trouble = wording.is_trouble(words)
    fits = np.array([each.effect_is_trouble or not asks_for_trouble for each in told])
    subject = [
        word
        for word in words
        if wording.tags[word] in (*CONTENT, "X", "NUM") or len(question) == 1
        if wording.stems[word] not in MISHAPS | (VAGUE - TROUBLES)
    ]
    if not subject:
        return fits
    wanted = kinds(wording.stems[word] for word in subject)
    kept = [
        word
        for word in words
        if word in subject
        or wording.is_trouble([word])
        or wording.relations[word] == "compound:prt"
    ]
    meant = meanings([wording.text(kept)], runtime)[0]

    def gain(each: Told) -> float:
        own = wanted & kinds(each.effect_stems)
        if own == wanted:
            return NAMED
        if wanted <= own | kinds(each.setting):
            return BESIDE
        return PARTLY if own and own.isdisjoint(SYNONYMS) else 0

    gains = list(map(gain, told))
    return np.asarray(fits & (effects.astype(np.float32) @ meant + gains >= CLOSE))


def kinds(stems: Iterable[str]) -> set[str]:
    return {SYNONYMS.get(each, each) for each in stems}
