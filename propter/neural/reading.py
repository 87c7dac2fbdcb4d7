"""A document while the networks read it: its words as arrays, their states and their trees."""

from collections.abc import Iterable, Iterator
from typing import Protocol

import numpy as np

from propter.neural.arrays import Array, Pairs
from propter.neural.inventory import Inventory
from propter.neural.trees import Trees
from propter.neural.windows import Window, WindowCutter
from propter.neural.words import split_words
from propter.text.document import Block, Document, Span


class Networks(Protocol):
    """The exported networks, or those in training: layers decode both alike."""

    @property
    def inventory(self) -> Inventory: ...

    def run(self, name: str, *inputs: Array) -> Array: ...


class Reading:
    states: Array  # one row a word
    tags: dict[str, Array]
    trees: Trees
    lemmas: list[str]

    def __init__(self, document: Document, networks: Networks) -> None:
        """Reads the document's own words where it has any."""
        self.document, self.networks = document, networks
        self.spans = [word.span for word in document.words] or split_words(document)
        self.forms = [document[span] for span in self.spans]
        self.starts, self.ends = np.array(self.spans, np.int64).reshape(-1, 2).T.copy()
        block_starts = [block.span.start for block in document.blocks]
        self.block = np.searchsorted(block_starts, self.starts, side="right") - 1
        self.opens_block = np.diff(self.block, prepend=-2) != 0

    @classmethod
    def of_line(cls, text: str, networks: Networks) -> "Reading":
        return cls(Document("", text, [Block("paragraph", Span(0, len(text)))]), networks)

    def __len__(self) -> int:
        return len(self.spans)

    def windows(self, cutter: WindowCutter) -> Iterator[Window]:
        spaced = self.starts > np.r_[-1, self.ends[:-1]]
        return cutter.cut(self.forms, spaced, self.opens_block)

    def span(self, start: int, end: int) -> Span:
        """The characters of the words from `start` up to `end`."""
        return Span(self.spans[start].start, self.spans[end - 1].end)

    def words_in(self, span: Span) -> tuple[int, int]:
        """The range of the words that a span touches; never empty."""
        start = min(int(self.ends.searchsorted(span.start, side="right")), len(self) - 1)
        return start, max(int(self.starts.searchsorted(span.end)), start + 1)

    def heads_of(self, spans: Iterable[Span]) -> Array:
        return np.array([self.trees.head_of(*self.words_in(span)) for span in spans], np.int64)

    def score(self, name: str, pairs: Pairs, *by_word: Array) -> Array:
        """Runs a head over the stretch of text that these pairs touch."""
        start = self.trees.bounds[self.trees.sentence[min(pairs.left.min(), pairs.right.min())]]
        end = self.trees.bounds[self.trees.sentence[max(pairs.left.max(), pairs.right.max())] + 1]
        states = self.states[start:end]
        rest = (each[start:end] for each in by_word)
        return self.networks.run(
            name, states, pairs.left - start, pairs.right - start, pairs.features, *rest
        )
