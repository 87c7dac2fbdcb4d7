"""GUM's `Discourse=` field: an RST tree, written as dependencies between units."""

import re
from itertools import pairwise
from typing import NamedTuple

from propter.text.document import Document, Span
from propter.text.rhetoric import Attachment, Constituent, children, tree_of

_FIELD = re.compile(r"([^:]+):(\d+)(?:->(\d+))?(?::(\d+))?")
MULTINUCLEAR = "_m"


class Unit(NamedTuple):
    span: Span
    relation: str
    parent: str | None
    height: int  # at which it joins its parent


def spans_from(document: Document, firsts: list[int]) -> list[Span]:
    """The stretches that open at these words."""
    words = document.words
    ends = [*firsts[1:], len(words)]
    return [
        Span(words[start].span.start, words[end - 1].span.end)
        for start, end in zip(firsts, ends, strict=False)
    ]


def read_units(document: Document, fields: list[str]) -> dict[str, Unit]:
    """By number, from one field a word. Secondary edges and signals are passed over."""
    found = {at: match for at, each in enumerate(fields) if (match := _FIELD.match(each))}
    return {
        match[2]: Unit(span, match[1], match[3], int(match[4] or 0))
        for span, match in zip(spans_from(document, list(found)), found.values(), strict=True)
    }


def constituents(units: dict[str, Unit]) -> list[Constituent]:
    """Nothing where the dependencies are no tree, or one whose branches cross."""
    links = []
    for span, relation, parent, height in units.values():
        if parent in units:
            name = relation.removesuffix(MULTINUCLEAR)
            order = 2 * height + (name == relation)  # nuclei join before satellites do
            link = Attachment(span, units[parent].span, "satellite", name, order)
            links.append(link if name == relation else link._replace(nuclearity="nucleus"))
    tree = tree_of([unit.span for unit in units.values() if unit.parent is None], links)
    below = children(tree)
    leaves = [node.span for node, own in zip(tree, below, strict=True) if not own]
    crosses = any(tree[a].span.overlaps(tree[b].span) for own in below for a, b in pairwise(own))
    lacks_nucleus = any(
        own and all(tree[at].nuclearity != "nucleus" for at in own) for own in below
    )
    is_sound = leaves == [unit.span for unit in units.values()] and not (crosses or lacks_nucleus)
    return tree if is_sound else []
