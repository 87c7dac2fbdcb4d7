"""The look-ups that answer "why": a document's causal links, and whether its events happened."""

from collections.abc import Iterable
from typing import NamedTuple

from propter.kb.store import Row, Store
from propter.kb.terms import Iri, span_iri, span_of, term
from propter.text.document import CausalLink, Modality, Polarity, Span


class Factuality(NamedTuple):
    polarity: Polarity
    modality: Modality

    @property
    def happened(self) -> bool:
        return self == ("positive", "actual")


SUREST = 0.99  # certainty is a user's to give

_LINK = """
    ?link propter:effect ?effect ; propter:cause ?cause ;
          propter:effectEvent ?effect_event ; propter:causeEvent ?cause_event ;
          propter:kind ?kind ; propter:confidence ?confidence .
    OPTIONAL { ?link propter:claimedBy ?claimant }
    OPTIONAL { ?link propter:stance ?stance }
"""
_STATUS = "OPTIONAL { ?link propter:status ?status }"
_FACTUALITY = """
    ?event a propter:Event .
    OPTIONAL { ?event propter:polarity ?polarity }
    OPTIONAL { ?event propter:modality ?modality }
"""


def causal_links(
    store: Store,
    graph: Iri,
    effect_heads: Iterable[Span] | None = None,
    cause_heads: Iterable[Span] | None = None,
) -> list[tuple[Iri, CausalLink]]:
    """The extracted ones, in the order of the text. A link must match both lists of heads."""
    rows = match(store, graph, _LINK, effect_event=effect_heads, cause_event=cause_heads)
    links = [(row["link"], link_of(row)) for row in rows]
    return sorted(links, key=lambda pair: pair[1])


def standing_links(
    store: Store,
    graph: Iri,
    inferences: Iri,
    effect_heads: Iterable[Span] | None = None,
    cause_heads: Iterable[Span] | None = None,
    doubted_too: bool = False,
) -> list[tuple[Iri, CausalLink]]:
    """The extracted and inferred links that are neither vetoed nor rejected.

    Only a confirmed one has a confidence of 1.
    """
    values = _values(graph, effect_event=effect_heads, cause_event=cause_heads)
    rows = store.select(f"SELECT * {{ {values} {_LINK} {_STATUS} }}", [graph, inferences])
    links = []
    for row in rows:
        link = link_of(row)
        if row["status"] == "confirmed":
            links.append((row["link"], link._replace(confidence=1.0, stance="stated")))
        elif not row["status"] or (doubted_too and link.is_doubted and row["status"] == "vetoed"):
            links.append((row["link"], link._replace(confidence=min(link.confidence, SUREST))))
    return sorted(links, key=lambda pair: pair[1])


def factualities(store: Store, graph: Iri, heads: Iterable[Span] | None) -> dict[Span, Factuality]:
    return {
        span_of(row["event"]): Factuality(
            row["polarity"] or "positive", row["modality"] or "actual"
        )
        for row in match(store, graph, _FACTUALITY, event=heads)
    }


def link_of(row: Row) -> CausalLink:
    return CausalLink(
        span_of(row["effect"]),
        span_of(row["cause"]),
        span_of(row["effect_event"]),
        span_of(row["cause_event"]),
        row["kind"],
        row["confidence"],
        row["claimant"] and span_of(row["claimant"]),
        row["stance"] or "stated",
    )


def match(store: Store, graph: Iri, pattern: str, **spans: Iterable[Span] | None) -> list[Row]:
    """Match a pattern in one graph, with some of its variables held to the given spans."""
    values = _values(graph, **spans)
    return store.select(f"SELECT * {{ GRAPH {term(graph)} {{ {values} {pattern} }} }}")


def _values(graph: Iri, **spans: Iterable[Span] | None) -> str:
    return "".join(
        f"VALUES ?{name} {{ {' '.join(term(span_iri(graph, span)) for span in set(allowed))} }}"
        for name, allowed in spans.items()
        if allowed is not None
    )
