"""Finds the entries that a wording may stand for, by their labels and aliases."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from propter.kb.facts import Label
from propter.linking.entries import Entries, Entry, split_qualifier

# How a wording fits a label. For "Portland, Maine": itself, "Portland"; for "Ana Ruiz": "Ruiz",
# "Ana"; for "United Nations": "UN"; for "Ana M. Ruiz": "Ana Ruiz".
Fit = Literal["whole", "unqualified", "ending", "beginning", "initials", "shortened"]

MOST_PARTIAL = 30  # entries; a part of more names than this says nothing
WORD = re.compile(r"(?:[^\W_]\.){2,}|[^\W_]+(?:[+#]+(?!\w))?")

_ACCENTS = re.compile("[\u0300-\u036f]")
_POSSESSIVE = re.compile(r"(?<=\w)['’]s\b")
_PLURALS = (
    ("ies", "y"), ("ie", "y"), ("sses", "ss"), ("xes", "x"), ("ches", "ch"), ("che", "ch"),
    ("shes", "sh"), ("oes", "o"), ("oe", "o"), ("uses", "us"), ("use", "us"), ("yses", "ysis"),
    ("lves", "lf"), ("lve", "lf"), ("eaves", "eaf"), ("knives", "knife"), ("men", "man"),
    ("children", "child"), ("mice", "mouse"), ("feet", "foot"), ("teeth", "tooth"),
    ("isation", "ization"), ("isations", "ization"),
    ("gases", "gas"), ("gas", "gas"), ("ss", "ss"), ("us", "us"), ("is", "is"), ("s", ""),
)  # fmt: skip
_PREPOSITIONS = frozenset({"of", "in", "for", "at", "on", "to"})
_ENDINGS = tuple(ending for ending, _ in _PLURALS)


class Hit(NamedTuple):
    entry: Entry
    label: Label
    fit: Fit


def words_of(text: str) -> list[str]:
    """Without case, accents, punctuation, possessive endings and a leading "the"."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    found = WORD.findall(_POSSESSIVE.sub("", text.casefold().replace("&", " and ")))
    words = [word.replace(".", "") for word in found] if "." in text else found
    return words[1:] if len(words) > 1 and words[0] == "the" else words


@lru_cache(100_000)
def stem(word: str) -> str:
    """The same for a noun's singular and plural, though it need not be either."""
    if len(word) < 4 or not word.endswith(_ENDINGS):
        return word
    return next(word.removesuffix(old) + new for old, new in _PLURALS if word.endswith(old))


def key_of(words: list[str]) -> str:
    """Spaces do not count: "data base" is "database"."""
    return "".join(map(stem, words))


class Lookup:
    def __init__(self, entries: Entries) -> None:
        self._entry = cache(entries.entry)
        self._labels: dict[str, list[tuple[str, Label, Fit]]] = defaultdict(list)
        for node in entries:
            for label in dict.fromkeys(entries.labels(node)):
                for key, fit in _keys(label.text):
                    self._labels[key].append((node, label, fit))

    def __bool__(self) -> bool:
        return bool(self._labels)

    def hits(self, wording: str) -> list[Hit]:
        words = words_of(wording)
        found = self._labels.get(key_of(words), []) if words else []
        if len(words) > 2:
            ends = self._labels.get(key_of([words[0], words[-1]]), [])
            found = found + [
                (node, label, "shortened")
                for node, label, fit in ends
                if fit in ("whole", "shortened")
            ]
        whole = [each for each in found if each[2] in ("whole", "unqualified")]
        return [
            Hit(entry, label, fit)
            for node, label, fit in (whole if len(found) - len(whole) > MOST_PARTIAL else found)
            if (entry := self._entry(node))
        ]


def _keys(label: str) -> Iterator[tuple[str, Fit]]:
    name, qualifier = split_qualifier(label)
    words = words_of(name)
    if qualifier:
        yield key_of(words + words_of(qualifier)), "whole"
        yield key_of(words_of(qualifier) + words), "whole"  # "pumps, centrifugal", "Ruiz, Ana"
    yield key_of(words), "unqualified" if qualifier else "whole"
    capitals = [word[0] for word in name.removeprefix("The ").split() if word[0].isupper()]
    if len(capitals) < 2 or len(words) < 2:
        return
    yield "".join(capitals).casefold(), "initials"
    if len(words) > 2 and words[1] == "of":
        yield key_of([*words[2:], words[0]]), "shortened"
    is_phrase = not _PREPOSITIONS.isdisjoint(words)  # the University of Leeds is not "Leeds"
    for count in range(1, min(len(words), 4)):
        if not is_phrase:
            yield key_of(words[-count:]), "ending"
        yield key_of(words[:count]), "beginning"
    if len(words) > 2 and not is_phrase:
        yield key_of([words[0], words[-1]]), "shortened"
