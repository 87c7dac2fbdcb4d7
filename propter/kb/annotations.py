"""A corpus's labels and its annotations in schemes of its own, as triples and back."""

from typing import Any, get_args
from urllib.parse import unquote

from propter.kb.builder import GraphBuilder
from propter.kb.reader import GraphReader
from propter.kb.terms import Iri, escape, span_of, string, term
from propter.text.annotations import Annotation, Label, MentionLabel, SentenceLabel, Slot
from propter.text.document import Document, Span

LABELS: dict[Any, str] = {
    **{name: f"propter:{name}" for name in (*get_args(SentenceLabel), *get_args(MentionLabel))},
    "identity": "itsrdf:taIdentRef",
}
_PREFIX = "#annotation_"


def add_annotations(graph: GraphBuilder) -> None:
    for span, name, value in graph.document.labels:
        if isinstance(value, Span):
            written = graph.phrase(value)
        else:
            written = term(Iri(value)) if name == "identity" else string(value)
        graph.add(graph.phrase(span), LABELS[name], written)

    def named(key: str, suffix: str = "") -> str:
        return f"<{graph.iri}{_PREFIX}{escape(key)}{suffix}>"

    for each in graph.document.annotations:
        graph.declare(node := named(each.key), "propter:Annotation")
        graph.add(node, "propter:category", string(each.category))
        for span in each.spans:
            graph.add(node, "propter:anchor", graph.quote(span))
        for number, (role, text, target) in enumerate(each.slots):
            graph.add(node, "propter:slot", slot := named(each.key, f"/{number}"))
            graph.add(slot, "propter:slotName", string(role))
            if target is None:
                graph.add(slot, "propter:slotValue", string(text))
            else:
                end = graph.quote(target) if isinstance(target, Span) else named(target)
                graph.add(slot, "propter:slotTarget", end)


def read_annotations(graph: GraphReader, document: Document) -> None:
    labels = [
        Label(span_of(node), name, span_of(value) if _is_span(name, value) else str(value))
        for name, predicate in LABELS.items()
        for node, values in graph.lists(predicate).items()
        for value in values
    ]
    document.labels = sorted(labels)
    anchors, slots = graph.lists("propter:anchor"), graph.lists("propter:slot")
    names, values = graph.values("propter:slotName"), graph.values("propter:slotValue")
    targets = graph.values("propter:slotTarget")

    def slot(node: str) -> Slot:
        if node not in targets:
            return Slot(names[node], values[node])
        end = targets[node]
        return Slot(names[node], target=_key(end) if _PREFIX in end else span_of(end))

    document.annotations = [
        Annotation(
            _key(node),
            category,
            sorted(map(span_of, anchors[node])),
            [slot(each) for each in sorted(slots[node], key=_naturally)],
        )
        for node, category in sorted(
            graph.values("propter:category").items(), key=lambda each: _naturally(each[0])
        )
    ]


def _is_span(name: str, value: object) -> bool:
    return isinstance(value, Iri) and name != "identity"


def _key(node: str) -> str:
    return unquote(node.rpartition(_PREFIX)[2])


def _naturally(node: str) -> tuple[str, int, str]:
    """T2 before T10."""
    return node.rstrip("0123456789"), len(node), node
