"""The questions that linking puts to the model."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from propter.neural.analysis import parsed
from propter.neural.arrays import Array
from propter.neural.layers.entities import ENTITY_TYPES, mention_types
from propter.neural.meaning import meanings
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime
from propter.text.document import Span

REMEMBERED = 20_000
GLOSS_WORDS = 50

# Likeness is counted from the mean likeness to these, so that it varies little between models.
_UNRELATED = (
    "town in Portugal", "Canadian painter", "species of beetle", "maker of furniture",
    "1998 studio album", "unit of measurement", "railway station", "football club",
    "chemical compound", "political party", "software library", "medieval battle",
)  # fmt: skip


class Reader:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._vector = lru_cache(REMEMBERED)(lambda text: meanings([text], runtime)[0])
        self._parsed = lru_cache(64)(lambda text: parsed(Reading.of_line(text, runtime), runtime))
        self.kind_of = lru_cache(REMEMBERED)(self._kind_of)

    def likeness(self, context: str, glosses: Sequence[str]) -> Array:
        """For each gloss: about 0 where it has nothing to do with the context, and at most 1."""
        texts = [" ".join(gloss.split()[:GLOSS_WORDS]) for gloss in glosses]
        cosines = np.array([*map(self._vector, (*texts, *_UNRELATED))]) @ self._vector(context)
        return np.asarray(cosines[: len(texts)] - cosines[len(texts) :].mean())

    def is_proper(self, text: str, word: Span) -> bool:
        """Whether a word of a text is a proper noun. The graph does not keep parts of speech."""
        reading = self._parsed(text)
        return bool(reading.trees.tagged("PROPN")[reading.words_in(word)[0]])

    def _kind_of(self, description: str) -> str | None:
        """The entity type of "a city in Alaska", or of "Nome is a city in Alaska"."""
        words = description.split()[:GLOSS_WORDS]
        verb = next((at for at, word in enumerate(words) if word in ("is", "was", "are")), None)
        if verb is not None and words[verb + 1 : verb + 2] in (["a"], ["an"], ["the"]):
            words = words[verb + 1 :]
        if words[0].lower() not in ("a", "an", "the"):
            words.insert(0, "the")
        reading = self._parsed(" ".join(words[:12]))
        number = mention_types(reading)[reading.trees.head_of(0, len(reading))]
        return ENTITY_TYPES[number] if number else None
