"""What there was too little of. Such causes are worded in many ways, and differ by one noun."""

from propter.reasoners.findings.vocabulary import MEASURES, RESOURCES, SCARCITY
from propter.reasoners.findings.wording import SUBJECTS, Wording

NOUNS = ("NOUN", "PROPN")
HAVING = {"have", "has", "had"}


def shortage(wording: Wording, words: list[int]) -> str | None:
    """A stem: that of "disk", in "we ran out of disk space"."""
    for word in words:
        for noun in lacking(wording, word):
            if (
                wording.relations[noun] in ("compound", "amod")
                and wording.relations[word] == "amod"
            ):
                continue  # "a low-memory mode"
            while wording.forms[noun] in MEASURES and wording.dependents(noun, "compound"):
                noun = wording.dependents(noun, "compound")[-1]
            if noun in words and wording.specific([noun]):
                return RESOURCES.get(wording.stems[noun], wording.stems[noun])
    return None


def lacking(wording: Wording, word: int) -> list[int]:
    """As in "out of disk", "no disk", "a full disk", "disk pressure" and "the disk filled up"."""
    form = wording.forms[word]
    if wording.forms[word : word + 2] == ["out", "of"]:
        following = range(word + 2, min(word + 5, len(wording.tags)))
        nouns = (each for each in following if wording.tags[each] in NOUNS)
        return [each for each in nouns if wording.relations[each] != "compound"][:1]
    if wording.is_negated(word):
        if form in HAVING:
            return wording.dependents(word, "obj")
        return wording.dependents(word, *SUBJECTS) if "there" in wording.forms_of(word) else []
    is_scarce = wording.stems[word] in SCARCITY
    if wording.relations[word] in ("amod", "det"):
        return [wording.heads[word]] if is_scarce or form in ("no", "low", "missing") else []
    if not is_scarce:
        return []
    if wording.tags[word] != "NOUN":
        return wording.dependents(word, "obj") or wording.dependents(word, *SUBJECTS)
    named = wording.dependents(word, "nmod")
    return wording.dependents(word, "compound")[-1:] or [
        each for each in named if "of" in wording.forms_of(each, "case")
    ]
