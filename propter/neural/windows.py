"""Turns words into the encoder's input: windows of word pieces that never overlap."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import BertWordPieceTokenizer

from propter.neural.arrays import Array

WINDOW_PIECES = 224
WORD_PIECES = 8  # a longer word (a URL, a hash) keeps its two ends
CASES = 6
SHAPES = 1 + CASES * 3  # 0 is for the separators
STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Window(NamedTuple):
    pieces: Array
    shapes: Array
    starts: Array  # of each word, among the pieces
    ends: Array


def letter_case(form: str) -> int:
    if form.islower():
        return 0
    if form.istitle():
        return 1
    if form.isupper():
        return 2
    if form[0].isdigit():
        return 3
    return 4 if form[0].isalpha() else 5


class WindowCutter:
    def __init__(self, vocabulary: Path) -> None:
        self.tokenizer = BertWordPieceTokenizer(str(vocabulary), lowercase=True)
        self.opener, self.separator, self.unknown, self.mask = map(
            self.tokenizer.token_to_id, ("[CLS]", "[SEP]", "[UNK]", "[MASK]")
        )
        self.pieces_of = lru_cache(maxsize=100_000)(self._pieces_of)

    def _pieces_of(self, form: str) -> list[int]:
        text = form.translate(STRAIGHT_QUOTES)
        pieces = self.tokenizer.encode(text, add_special_tokens=False).ids or [self.unknown]
        return pieces if len(pieces) <= WORD_PIECES else pieces[: WORD_PIECES - 2] + pieces[-2:]

    def cut(self, forms: list[str], spaced: Array, opens_block: Array) -> Iterator[Window]:
        """Windows over all the words, each ending at the likeliest sentence end in reach."""
        pieces = [self.pieces_of(form) for form in forms]
        sizes = np.array([len(word) for word in pieces]) + opens_block
        filled = np.r_[0, np.cumsum(sizes)]
        # The encoder is uncased and blind to spaces, so shapes tell it of both.
        spacing = np.where(opens_block, 2, spaced)
        cases = np.array([letter_case(form) for form in forms])
        shapes = 1 + cases * 3 + spacing
        after_stop = np.r_[False, [form[-1] in '.!?"”' for form in forms[:-1]]].astype(bool)
        breaks = 3 * opens_block + (after_stop & spaced) * (1 + np.isin(cases, (1, 2)))
        start = 0
        while start < len(forms):
            end = int(np.searchsorted(filled, filled[start] + WINDOW_PIECES - 2, side="right")) - 1
            if end < len(forms):
                earliest = start + (end - start) * 3 // 5
                end -= int(breaks[earliest : end + 1][::-1].argmax())
            yield self._window(pieces[start:end], shapes[start:end], opens_block[start:end])
            start = end

    def _window(self, words: list[list[int]], shapes: Array, opens_block: Array) -> Window:
        pieces, piece_shapes, starts, ends = [self.opener], [0], [], []
        for word, shape, opens in zip(words, shapes.tolist(), opens_block.tolist(), strict=True):
            if opens and len(pieces) > 1:
                pieces.append(self.separator)
                piece_shapes.append(0)
            starts.append(len(pieces))
            pieces += word
            piece_shapes += [shape] * len(word)
            ends.append(len(pieces))
        parts = [*pieces, self.separator], [*piece_shapes, 0], starts, ends
        return Window(*(np.array(part, np.int64) for part in parts))
