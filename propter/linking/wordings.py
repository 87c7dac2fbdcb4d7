"""The words by which a mention names something: "Nome" in "the old harbour town of Nome"."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from propter.linking.lookup import WORD, words_of
from propter.linking.reader import Reader
from propter.text.document import Document, Mention, Span
from propter.text.pronouns import DEMONSTRATIVES, pronoun

REACH = 6  # words on either side of the head
NEAR = 150  # characters on either side of a mention, which are its context

# Small words that stand inside names.
JOINERS = frozenset(
    words_of("of the and for on upon de du da del der den di la le van von al bin s")
)
_SMALL = JOINERS | DEMONSTRATIVES | {"a", "an", "in", "to", "at", "by", "with"}
# Forms of address and offices, which stand before a person's name and are no part of it.
TITLES = frozenset(
    words_of(
        "mr mrs ms miss mx dr doctor prof professor sir dame madam lord lady dear hon rev"
        " reverend father sister brother bishop pope rabbi imam king queen prince princess emperor"
        " president minister secretary senator sen representative rep congressman congresswoman"
        " governor gov mayor speaker chancellor ambassador commissioner councillor judge justice"
        " chair chairman chairwoman director chief ceo officer inspector detective constable"
        " general gen admiral colonel col major captain capt commander lieutenant lt sergeant sgt"
        " corporal coach"
    )
)
_INSIDE_NAME = re.compile(r"\s*[-&/'’]?\s*|\. ?")


class Wording(NamedTuple):
    span: Span
    text: str
    dropped_before: int  # capitalised words of the same name
    dropped_after: int
    is_titled: bool  # it follows a title
    is_complete: bool  # it leaves out no word of the mention but small ones

    @property
    def is_capitalised(self) -> bool:
        return self.text != self.text.lower()


class Wordings:
    def __init__(self, document: Document, reader: Reader) -> None:
        self._document, self._reader = document, reader
        people = (entity for entity in document.entities if entity.type == "person")
        self._people = {mention for entity in people for mention in entity.mentions}
        self._types = {m.head.start: e.type for e in document.entities for m in e.mentions}

    def type_at(self, offset: int) -> str | None:
        """The entity type of the mention whose head starts here."""
        return self._types.get(offset)

    def of(self, mention: Mention) -> Iterator[Wording]:
        """Every run of words around the head, and a person's surname. A pronoun has none."""
        words, head = self._words(mention)
        if head is None:
            return
        first, last = self._name_range(words, head, mention)
        content = [at for at, word in enumerate(words) if word[0].lower() not in _SMALL] or [head]
        head = max(head, first)  # where a title is the head
        for start in range(max(head - REACH, 0), (last if mention in self._people else head) + 1):
            if start < head and words[start][0].lower() == "the":
                continue
            for end in range(max(head, start), min(head + REACH + 1, len(words))):
                span = Span(words[start].start(), words[end].end())
                yield Wording(
                    span,
                    self._document[span],
                    sum(map(_is_capital, words[first:start])),
                    sum(map(_is_capital, words[end + 1 : last + 1])),
                    start > 0 and words[start - 1][0].lower() in TITLES,
                    start <= max(content[0], first if mention in self._people else 0)
                    and content[-1] <= end,
                )

    def name(self, mention: Mention) -> Span | None:
        """The capitalised words around a capitalised head, but for a person's title."""
        words, head = self._words(mention)
        if head is None or not _is_capital(words[head]):
            return None
        first, last = self._name_range(words, head, mention)
        if mention in self._people and words[first][0].lower() in TITLES:
            return None
        return Span(words[first].start(), words[last].end())

    def is_proper(self, mention: Mention) -> bool:
        """Whether the head's capital is a name's, and not that of a sentence or a heading."""
        document, (start, end) = self._document, mention.head
        if document[mention.head] == document[mention.head].lower():
            return False
        sentence = self.around(mention.head)
        before, after = document.text[sentence.start : start], document.text[end : sentence.end]
        if before[-2:].strip().isdigit() and document[mention.head].isupper():  # a unit: "200 GB"
            return False
        if re.search(r"\b[a-z]{4}", before + after) and re.search(r"\w,?\s+$", before):
            return True
        return self._reader.is_proper(
            document[sentence], Span(start - sentence.start, end - sentence.start)
        )

    def around(self, span: Span) -> Span:
        """The sentence of a span, or the near part of a long one."""
        sentences = self._document.sentences
        at = bisect_right(sentences, span.start, key=lambda sentence: sentence.start)
        start, end = sentences[at - 1] if at else span
        return Span(max(start, span.start - NEAR), max(min(end, span.end + NEAR), span.end))

    def _words(self, mention: Mention) -> tuple[list[re.Match[str]], int | None]:
        head = self._document[mention.head]
        if pronoun(head) or head.lower() in DEMONSTRATIVES:
            return [], None
        start, end = mention.span
        words = list(WORD.finditer(self._document.text, start, end))
        return words, next((at for at, w in enumerate(words) if w.end() > mention.head.start), None)

    def _name_range(
        self, words: list[re.Match[str]], head: int, mention: Mention
    ) -> tuple[int, int]:
        def reach(step: int) -> int:
            kept = at = head
            while 0 <= (at := at + step) < len(words) and abs(at - head) <= REACH:
                left, right = sorted((at, at - step))
                gap = self._document.text[words[left].end() : words[right].start()]
                if not _INSIDE_NAME.fullmatch(gap) or (step < 0 and words[at][0] == "s"):
                    break
                if _is_capital(words[at]) or (step > 0 and words[at][0][0].isdigit()):
                    kept = at
                elif words[at][0].lower() not in JOINERS:
                    break
            return kept

        first, last = (reach(-1), reach(1)) if _is_capital(words[head]) else (head, head)
        if mention in self._people:
            titles = [at for at in range(first, last) if words[at][0].lower() in TITLES]
            first = next((at + 1 for at in reversed(titles) if _is_capital(words[at + 1])), first)
            ends = (at - 1 for at in range(first + 1, last) if words[at][0] in ("of", "for", "the"))
            last = next(ends, last)
        return first, last


def _is_capital(word: re.Match[str]) -> bool:
    text = word[0]
    return text != text.lower() and (text.lower() not in _SMALL or text[1:].isupper())
