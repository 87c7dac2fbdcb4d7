"""The layer "time" as triples, and back. A link is one triple, and no closure is stored."""

from propter.kb.builder import GraphBuilder
from propter.kb.reader import GraphReader
from propter.kb.terms import expand, span_of, string, term
from propter.text.document import Document, Span
from propter.text.periods import period_of
from propter.text.times import LIKELY, STATED, SURE, Order, TemporalLink, Tense, TimeExpression

STATED_PROPERTIES: dict[Order, str] = {
    "before": "time:intervalBefore",
    "after": "time:intervalAfter",
    "meets": "time:intervalMeets",
    "met-by": "time:intervalMetBy",
    "overlaps": "time:intervalOverlaps",
    "overlapped-by": "time:intervalOverlappedBy",
    "starts": "time:intervalStarts",
    "started-by": "time:intervalStartedBy",
    "during": "time:intervalDuring",
    "contains": "time:intervalContains",
    "finishes": "time:intervalFinishes",
    "finished-by": "time:intervalFinishedBy",
    "equals": "time:intervalEquals",
    "begins-before": "propter:beginsBefore",
    "begins-with": "propter:beginsWith",
}
LIKELY_PROPERTY = "propter:likelyBeginsBefore"
FIRST_LEADS = ("begins-before", "before", "meets", "overlaps", "contains", "finished-by")
SECOND_LEADS = ("begins-after", "after", "met-by", "overlapped-by", "during", "finishes")
UNKNOWN = "unknown"


def add_time(graph: GraphBuilder) -> None:
    for time in graph.document.times:
        node = graph.phrase(time.span)
        graph.add(node, "propter:timeType", string(time.type))
        graph.add(node, "propter:timeValue", string(time.value))
        if period := period_of(time.value):
            graph.add(node, "propter:startsAt", term(period.start))
    for tense in graph.document.tenses:
        node = graph.phrase(tense.head)
        if tense.tense:
            graph.add(node, "propter:tense", string(tense.tense))
        if tense.aspect != _usual_aspect(tense.tense) or not any(tense[1:]):
            graph.add(node, "propter:aspect", string(tense.aspect or UNKNOWN))
        if tense.vendler:
            graph.add(node, "propter:vendlerClass", string(tense.vendler))
    for link in graph.document.order:
        _add_link(graph, link)


def _add_link(graph: GraphBuilder, link: TemporalLink) -> None:
    """Of a link that is not stated, only which end begins first is kept."""
    first, second = (
        f"<{graph.iri}#date>" if end is None else graph.phrase(end)
        for end in (link.first, link.second)
    )
    if link.confidence >= STATED and link.order in STATED_PROPERTIES:
        graph.add(first, STATED_PROPERTIES[link.order], second)
    elif link.order in FIRST_LEADS + SECOND_LEADS:
        earlier, later = (first, second) if link.order in FIRST_LEADS else (second, first)
        if link.confidence >= SURE:
            graph.add(earlier, STATED_PROPERTIES["begins-before"], later)
        if link.confidence < STATED:
            graph.add(earlier, LIKELY_PROPERTY, later)


def read_time(graph: GraphReader, document: Document) -> None:
    types = graph.values("propter:timeType")
    document.times = sorted(
        TimeExpression(span_of(node), types[node], value)
        for node, value in graph.values("propter:timeValue").items()
    )
    tenses, aspects = graph.values("propter:tense"), graph.values("propter:aspect")
    classes = graph.values("propter:vendlerClass")
    document.tenses = sorted(
        Tense(
            span_of(node),
            tenses.get(node, ""),
            aspects.get(node, _usual_aspect(tenses.get(node, ""))).replace(UNKNOWN, ""),
            classes.get(node, ""),
        )
        for node in {*tenses, *aspects, *classes}
    )
    document.order = in_text_order(_links(graph))


def in_text_order(links: list[TemporalLink]) -> list[TemporalLink]:
    return sorted(links, key=lambda link: (link.first or (), link.second or (), link.order))


def _links(graph: GraphReader) -> list[TemporalLink]:
    orders = {expand(name): order for order, name in STATED_PROPERTIES.items()}
    rows = graph.rows(
        " UNION ".join(f"{{ ?first <{iri}> ?second BIND (<{iri}> AS ?order) }}" for iri in orders)
    )
    grades = {(row["first"], orders[row["order"]], row["second"]): STATED for row in rows}
    for row in graph.rows(f"?first {LIKELY_PROPERTY} ?second"):
        key: tuple[str, Order, str] = row["first"], "begins-before", row["second"]
        grades[key] = SURE if key in grades else LIKELY
    return [
        TemporalLink(_end(first), order, _end(second), grade)
        for (first, order, second), grade in grades.items()
    ]


def _end(node: str) -> Span | None:
    return None if node.endswith("#date") else span_of(node)


def _usual_aspect(tense: str) -> str:
    """It is left out of the graph."""
    return "simple" if tense else ""
