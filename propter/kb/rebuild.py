"""A `Document` from its graph. `triples` goes the other way.

A graph has no order, so every layer comes back in the order of the text.
"""

from collections import defaultdict
from typing import Any

from propter.kb.links import causal_links
from propter.kb.records import DocumentRecord
from propter.kb.store import Row, Store
from propter.kb.terms import Iri, local_name, span_of, term
from propter.kb.triples import BLOCK_CLASSES
from propter.text.document import Argument, Block, DiscourseRelation, Document, Event, Mark, Span


def rebuild(store: Store, record: DocumentRecord, layers: bool) -> Document:
    graph = _GraphReader(store, Iri(record.iri))
    document = graph.document(record)
    document.blocks = graph.blocks()
    document.sentences = graph.spans("nif:Sentence")
    sources = graph.rows("?layer propter:layerName ?name ; propter:source ?source")
    document.sources = {
        row["name"]: row["source"] for row in sources if layers or row["name"] == "sentences"
    }
    if layers:
        document.events = graph.events()
        document.units = graph.spans("propter:DiscourseUnit")
        document.relations = graph.relations()
        document.causes = [link for _, link in causal_links(store, Iri(record.iri))]
    return document


class _GraphReader:
    def __init__(self, store: Store, graph: Iri) -> None:
        self._store = store
        self._graph = term(graph)

    def rows(self, pattern: str) -> list[Row]:
        return self._store.select(f"SELECT * {{ GRAPH {self._graph} {{ {pattern} }} }}")

    def values(self, predicate: str) -> dict[str, Any]:
        """The value of a property for each node that has it: one scan, and no join."""
        return {row["node"]: row["value"] for row in self.rows(f"?node {predicate} ?value")}

    def nodes(self, class_name: str) -> list[str]:
        return [row["node"] for row in self.rows(f"?node a {class_name}")]

    def spans(self, class_name: str) -> list[Span]:
        return sorted(map(span_of, self.nodes(class_name)))

    def document(self, record: DocumentRecord) -> Document:
        def single(predicate: str) -> Any:
            return self.values(predicate).get(record.iri)

        fields = self.rows("?field propter:key ?key ; propter:value ?value")
        return Document(
            name=record.name,
            text=single("nif:isString"),
            title=single("dcterms:title"),
            date=single("dcterms:date"),
            metadata=dict(sorted((row["key"], row["value"]) for row in fields)),
            origin=record.origin,
            lines=_marks(single("propter:lines")),
            pages=_marks(single("propter:pages")),
        )

    def blocks(self) -> list[Block]:
        levels = self.values("propter:level")
        blocks = [
            Block(kind, span_of(node), levels.get(node, 0))
            for kind, class_name in BLOCK_CLASSES.items()
            for node in self.nodes(class_name)
        ]
        return sorted(blocks, key=lambda block: block.span)

    def events(self) -> list[Event]:
        arguments = self._arguments()
        rolesets = self.values("propter:roleset")
        polarities, modalities = self.values("propter:polarity"), self.values("propter:modality")
        events = [
            Event(
                span_of(node),
                lemma,
                local_name(rolesets[node], "roleset") if node in rolesets else None,
                sorted(arguments[node], key=lambda argument: (argument.span, argument)),
                polarities.get(node, "positive"),
                modalities.get(node, "actual"),
            )
            for node, lemma in self.values("nif:lemma").items()
        ]
        return sorted(events, key=lambda event: event.head)

    def _arguments(self) -> dict[str, list[Argument]]:
        heads = self.values("propter:head")
        arguments = defaultdict(list)
        for row in self.rows("?event ?role ?filler FILTER STRSTARTS(STR(?role), STR(role:))"):
            filler = row["filler"]
            role, head = local_name(row["role"], "role"), heads.get(filler) or filler
            arguments[row["event"]].append(Argument(role, span_of(filler), span_of(head)))
        return arguments

    def relations(self) -> list[DiscourseRelation]:
        connectives = self.values("propter:connective")
        rows = self.rows(
            "?node propter:sense ?sense ; propter:kind ?kind ; propter:confidence ?confidence ;"
            " propter:arg1 ?first ; propter:arg2 ?second"
        )
        rows.sort(key=lambda row: (span_of(row["first"]), span_of(row["second"]), row["node"]))
        return [
            DiscourseRelation(
                row["kind"],
                local_name(row["sense"], "sense"),
                span_of(row["first"]),
                span_of(row["second"]),
                span_of(connectives[row["node"]]) if row["node"] in connectives else None,
                row["confidence"],
            )
            for row in rows
        ]


def _marks(packed: str | None) -> list[Mark]:
    return [Mark(*map(int, pair.split(":"))) for pair in (packed or "").split()]
