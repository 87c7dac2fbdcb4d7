"""A `Document` from its graph. `triples` goes the other way.

A graph has no order, so every layer comes back in the order of the text.
"""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any

from propter.kb.annotations import read_annotations
from propter.kb.links import causal_links
from propter.kb.reader import GraphReader
from propter.kb.records import DocumentRecord
from propter.kb.rhetoric import read_rhetoric
from propter.kb.store import Store
from propter.kb.terms import Iri, local_name, span_of, term
from propter.kb.times import read_time
from propter.kb.tokens import read_tokens
from propter.kb.triples import BLOCK_CLASSES, OMISSIONS
from propter.ontology import PREFIXES
from propter.text.document import (
    Argument,
    Block,
    Centers,
    DiscourseRelation,
    Document,
    Entity,
    Event,
    Mark,
    Mention,
    MissingRole,
)
from propter.text.layers import gold_layers

THREADS = 3


def rebuild(store: Store, record: DocumentRecord, layers: bool) -> Document:
    graph = LayerReader(store, Iri(record.iri))
    document = graph.document(record)
    document.blocks = graph.blocks()
    document.sentences = graph.spans("nif:Sentence")
    sources = graph.rows("?layer propter:layerName ?name ; propter:source ?source")
    document.sources = {
        row["name"]: row["source"] for row in sources if layers or row["name"] == "sentences"
    }
    if not layers:
        return document
    # Most of the time goes to the store's look-ups of IRIs, which do not hold Python's lock.
    with ThreadPoolExecutor(THREADS) as pool:
        events, entities = pool.submit(graph.events), pool.submit(graph.entities)
        links = pool.submit(causal_links, store, Iri(record.iri))
        relations, centering = pool.submit(graph.relations), pool.submit(graph.centering)
        read_rhetoric(graph, document)
        read_time(graph, document)
        document.units = graph.spans("propter:DiscourseUnit")
    document.events, document.entities = events.result(), entities.result()
    document.causes = [link for _, link in links.result()]
    document.relations, document.centering = relations.result(), centering.result()
    if "tokens" in document.sources:
        read_tokens(graph, document)
    if gold_layers(document):
        read_annotations(graph, document)
    return document


class LayerReader(GraphReader):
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
            language=single("dcterms:language"),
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
        arguments, missing = self._arguments(), self._missing_roles()
        rolesets = self.values("propter:roleset")
        polarities, modalities = self.values("propter:polarity"), self.values("propter:modality")
        lemmas = self.values("nif:lemma")
        events = [
            Event(
                span_of(node),
                lemmas[node],
                local_name(rolesets[node], "roleset") if node in rolesets else None,
                _overt(arguments[node], missing[node]),
                polarities.get(node, "positive"),
                modalities.get(node, "actual"),
                sorted(missing[node], key=lambda each: each.role),
            )
            for node in self.nodes("propter:Event")
        ]
        return sorted(events, key=lambda event: event.head)

    def _arguments(self) -> dict[str, list[Argument]]:
        arguments = defaultdict(list)
        for predicate in self.predicates():
            if predicate.startswith(PREFIXES["role"]):
                role = local_name(predicate, "role")
                for event, filler in self.pairs(term(predicate)):
                    arguments[event].append(Argument(role, *self._mention(filler)))
        return arguments

    def _missing_roles(self) -> dict[str, list[MissingRole]]:
        rows = self.rows(
            "?event propter:implicitArgument [ propter:role ?role ; propter:filler ?filler ;"
            " propter:confidence ?confidence ; propter:method ?method ]"
        )
        resolved = {(row["event"], row["role"]): row for row in rows}

        def missing_role(event: str, role: str, definite: bool) -> MissingRole:
            if not (row := resolved.get((event, role))):
                return MissingRole(role, definite)
            filler = self._mention(row["filler"])
            return MissingRole(role, definite, filler, row["confidence"], row["method"])

        missing: dict[str, list[MissingRole]] = defaultdict(list)
        for definite, predicate in OMISSIONS.items():
            for event, roles in self.lists(predicate).items():
                missing[event] += [missing_role(event, role, definite) for role in roles]
        return missing

    def entities(self) -> list[Entity]:
        mentions = self.lists("^propter:refersTo")
        entities = [
            Entity(entity_type, sorted(map(self._mention, mentions[node])))
            for node, entity_type in self.values("propter:entityType").items()
        ]
        return sorted(entities, key=lambda entity: entity.mentions)

    def centering(self) -> list[Centers]:
        preferred, lower = self.values("propter:preferredCenter"), self.values("propter:nextCenter")
        backward = self.values("propter:backwardCenter")

        def ranked(node: str | None) -> Iterator[Mention]:
            while node is not None:
                yield self._mention(node)
                node = lower.pop(node, None)

        centering = [
            Centers(
                span_of(node),
                tuple(ranked(preferred.get(node))),
                self._mention(backward[node]) if node in backward else None,
                transition,
            )
            for node, transition in self.values("propter:transition").items()
        ]
        return sorted(centering, key=lambda centers: centers.sentence)

    def _mention(self, node: str) -> Mention:
        if (mention := self._mentions.get(node)) is None:  # it is its own head
            span = span_of(node)
            mention = self._mentions[node] = Mention(span, span)
        return mention

    @cached_property
    def _mentions(self) -> dict[str, Mention]:
        heads = self.pairs("propter:head")
        return {node: Mention(span_of(node), span_of(head)) for node, head in heads}

    def relations(self) -> list[DiscourseRelation]:
        connectives, labels = self.values("propter:connective"), self.values("propter:chainLabel")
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
                labels.get(row["node"]),
            )
            for row in rows
        ]


def _overt(arguments: list[Argument], missing: list[MissingRole]) -> list[Argument]:
    if len(arguments) < 2 and not missing:
        return arguments
    implicit = {Argument(each.role, *each.filler) for each in missing if each.filler}
    return sorted(set(arguments) - implicit, key=lambda argument: (argument.span, argument))


def _marks(packed: str | None) -> list[Mark]:
    return [Mark(*map(int, pair.split(":"))) for pair in (packed or "").split()]
