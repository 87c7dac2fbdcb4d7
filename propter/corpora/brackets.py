"""Mentions that open and close with brackets, one cell a word: CoNLL-2012's and CorefUD's."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from propter.text.document import Span

_BRACKET = re.compile(r"\(([^()|]+)(\))?|([^()|]+)\)")
_PART = re.compile(r"\[(\d+)/\d+\]$")


class Bracketed(NamedTuple):
    span: Span
    label: str  # all that follows the opening bracket


class Unbalanced(ValueError):
    def __init__(self, cell: int, cause: str) -> None:
        super().__init__(cause)
        self.cell = cell


def bracketed(
    cells: Iterable[tuple[Span, str]], key_of: Callable[[str], str] = str, strict: bool = True
) -> dict[str, list[Bracketed]]:
    """The mentions of each key, as they close. One in parts, `e1[1/2]`, is taken whole."""
    opened: dict[str, list[tuple[int, int, str]]] = defaultdict(list)
    chains: dict[str, list[Bracketed]] = defaultdict(list)
    last_parted: dict[str, int] = {}
    for place, (span, cell) in enumerate(cells):
        for opening, closes, closing in _BRACKET.findall(cell):
            key = key_of(opening or closing)
            if opening:
                opened[key].append((place, span.start, opening))
            if not (closes or closing):
                continue
            if not opened[key]:
                if strict:
                    raise Unbalanced(place, f"the mention {key} closes, but was never opened")
                continue
            _, start, label = opened[key].pop()
            part, entity = _PART.search(key), _PART.sub("", key)
            chain = chains[entity]
            if part and part[1] != "1" and entity in last_parted:
                begun = chain[last_parted[entity]]
                chain[last_parted[entity]] = begun._replace(span=Span(begun.span.start, span.end))
                continue
            if part:
                last_parted[entity] = len(chain)
            chain.append(Bracketed(Span(start, span.end), label))
    if strict and (left := [(stack[0][0], key) for key, stack in opened.items() if stack]):
        raise Unbalanced(min(left)[0], f"the mention {min(left)[1]} is never closed")
    return chains
