"""Builds a document's text, blocks and marks from the pieces that a marked-up format yields."""

import re

from propter.text.characters import clean
from propter.text.document import Block, BlockKind, Document, Mark, Span

_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")  # soft hyphens and zero-width spaces
_BETWEEN_BLOCKS = "\n\n"


class Prose:
    """Blocks are joined by a blank line; within one, all space is one space, except in code."""

    def __init__(self) -> None:
        self.marks: list[Mark] = []
        self._blocks: list[Block] = []
        self._pieces: list[str] = []
        self._length = 0
        self._kind: BlockKind = "paragraph"
        self._level = 0
        self._start: int | None = None  # of the open block, once it has text
        self._space = ""  # owed before the next piece

    def begin(self, kind: BlockKind = "paragraph", level: int = 0) -> None:
        """End the open block and begin another. One that gets no text is dropped."""
        if self._start is not None:
            self._blocks.append(Block(self._kind, Span(self._start, self._length), self._level))
        self._kind, self._level, self._start = kind, level, None

    def split(self) -> None:
        """Begin another block of the same kind."""
        self.begin(self._kind, self._level)

    def add(self, text: str, number: int | None = None) -> None:
        """Add text that stands on line or page `number`."""
        text = clean(_INVISIBLE.sub("", text))
        is_code = self._kind == "code"
        words = text.strip() if is_code else " ".join(text.split())
        if not words:
            self._space += text
            return
        if self._start is None:
            self._append(_BETWEEN_BLOCKS if self._blocks else "")
            self._start = self._length
        elif space := self._space + text[: len(text) - len(text.lstrip())]:
            self._append(space if is_code else " ")
        if number is not None and (not self.marks or self.marks[-1].number != number):
            self.marks.append(Mark(self._length, number))
        self._append(words)
        self._space = text[len(text.rstrip()) :]

    def add_lines(self, text: str, first_line: int) -> int:
        """Add text that starts on `first_line`, and return the line on which it ends."""
        *whole, last = text.split("\n")
        for number, line in enumerate(whole, first_line):
            self.add(line + "\n", number)
        self.add(last, first_line + len(whole))
        return first_line + len(whole)

    def finish(self, name: str) -> Document:
        """The document, titled by its opening heading. `marks` are its lines or its pages."""
        self.begin()
        document = Document(name, "".join(self._pieces), self._blocks)
        if self._blocks and self._blocks[0].kind == "heading":
            document.title = document[self._blocks[0].span]
        return document

    def _append(self, piece: str) -> None:
        self._pieces.append(piece)
        self._length += len(piece)
