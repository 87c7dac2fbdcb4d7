"""When two causal links say the same."""

from collections import defaultdict
from collections.abc import Iterator

from propter.corpora.overlap import token_f1
from propter.kb.inference.wording import Wording
from propter.text.document import CausalLink, Span

SAME_PLACE = 0.5  # the share of their characters that two quotes have in common
SAME_WORDS = 0.8  # token F1
_CELL = 256  # characters


def closeness(one: CausalLink, other: CausalLink) -> float:
    """Above 0 where both ends stand in the same place, whatever their edges; 4 for the same."""
    effects = _closeness(one.effect, one.effect_head, other.effect, other.effect_head)
    causes = effects and _closeness(one.cause, one.cause_head, other.cause, other.cause_head)
    return causes and effects + causes


def is_same_link(one: CausalLink, other: CausalLink) -> bool:
    """Their edges may differ."""
    return one[2:4] == other[2:4] or one[:2] == other[:2]


def repeats(link: CausalLink, other: CausalLink) -> bool:
    """Also where one gives a part of the other's cause."""
    same_effect = _closeness(link.effect, link.effect_head, other.effect, other.effect_head)
    return bool(same_effect) and link.cause.overlaps(other.cause)


def says_the_same(wording: Wording, one: CausalLink, other: CausalLink) -> bool:
    """At each end the quotes overlap, mention the same event, or have the same words."""

    def agree(quote: Span, head: Span, other_quote: Span, other_head: Span) -> bool:
        return (
            quote.overlaps(other_quote)
            or wording.are_one_event(head, other_head)
            or token_f1(wording.document[quote], wording.document[other_quote]) >= SAME_WORDS
        )

    return agree(one.cause, one.cause_head, other.cause, other.cause_head) and agree(
        one.effect, one.effect_head, other.effect, other.effect_head
    )


class LinkIndex:
    """Finds the links whose effects lie near a span, however long the document is."""

    def __init__(self) -> None:
        self._cells: dict[int, list[str]] = defaultdict(list)

    def add(self, node: str, link: CausalLink) -> None:
        for cell in _cells(link.effect):
            self._cells[cell].append(node)

    def near(self, span: Span) -> Iterator[str]:
        for cell in _cells(span):
            yield from self._cells.get(cell, ())


def _cells(span: Span) -> range:
    return range(span.start // _CELL, span.end // _CELL + 1)


def _closeness(quote: Span, head: Span, other: Span, other_head: Span) -> float:
    common = min(quote.end, other.end) - max(quote.start, other.start)
    share = 2 * common / (quote.end - quote.start + other.end - other.start or 1)
    return 1 + share if head == other_head else share * (share >= SAME_PLACE)
