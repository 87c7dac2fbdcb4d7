"""A `Document` as the triples of its graph. `rebuild` goes the other way."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import pairwise

from propter.kb.annotations import add_annotations
from propter.kb.builder import GraphBuilder
from propter.kb.predictions import add_predictions
from propter.kb.referents import best_mention
from propter.kb.rhetoric import add_rhetoric
from propter.kb.terms import Triple, escape, known, string, term, typed
from propter.kb.times import add_time
from propter.kb.tokens import add_tokens
from propter.ontology import ontology_turtle
from propter.text.document import (
    BlockKind,
    Document,
    Event,
    Layer,
    Mark,
    Mention,
    MissingRole,
    Span,
)
from propter.text.layers import ABSENT, is_gold

BLOCK_CLASSES: dict[BlockKind, str] = {
    "heading": "propter:Heading",
    "paragraph": "nif:Paragraph",
    "item": "propter:ListItem",
    "cell": "propter:TableCell",
    "code": "propter:CodeBlock",
}
OMISSIONS = {True: "propter:omitsDefinite", False: "propter:omitsIndefinite"}


def document_triples(document: Document, base: str) -> list[Triple]:
    graph = _LayerWriter(document, base)
    graph.add_document()
    graph.add_sources()
    graph.add_blocks()
    graph.add_sentences()
    graph.add_entities()  # before events, so that a mention has the plain IRI of its span
    graph.add_centering()
    graph.add_events()
    graph.add_units()
    graph.add_relations()
    graph.add_causes()
    add_rhetoric(graph)
    add_time(graph)
    if "tokens" in document.sources:
        add_tokens(graph)
    add_annotations(graph)
    for layer, predicted in document.predictions.items():
        add_predictions(graph, layer, predicted.sources[layer], _layer(predicted, base, layer))
    return graph.triples


def _layer(document: Document, base: str, layer: Layer) -> list[Triple]:
    """The triples of one layer alone."""
    events = [
        Event(event.head, event.lemma, event.roleset, event.arguments)
        for event in document.events
        if event.roleset or event.arguments
    ]
    graph = _LayerWriter(replace(document, events=events if layer == "roles" else []), base)
    writers: dict[Layer, Callable[[_LayerWriter], None]] = {
        "syntax": add_tokens,
        "roles": _LayerWriter.add_events,
        "rhetoric": add_rhetoric,
        "time": add_time,
    }
    (writers.get(layer) or getattr(_LayerWriter, f"add_{layer}"))(graph)
    return graph.triples


@cache
def _is_defined(sense: str) -> bool:
    return f"\nsense:{sense} a ".replace("+", "\\+") in ontology_turtle()


class _LayerWriter(GraphBuilder):
    def add_document(self) -> None:
        document, node = self.document, self.node
        self.declare(node, "propter:Document")
        self.declare(node, "nif:Context")
        self.add(node, "propter:name", string(document.name))
        self.add(node, "nif:isString", string(document.text))
        self.offsets(node, Span(0, len(document.text)))
        if document.title is not None:
            self.add(node, "dcterms:title", string(document.title))
        if document.date is not None:
            self.add(node, "dcterms:date", typed(document.date, "date"))
        if document.language is not None:
            self.add(node, "dcterms:language", string(document.language))
        self._marks("propter:lines", document.lines)
        self._marks("propter:pages", document.pages)
        for key, value in document.metadata.items():
            field = f"<{self.iri}#field_{escape(key)}>"
            self.add(node, "propter:field", field)
            self.add(field, "propter:key", string(key))
            self.add(field, "propter:value", string(value))

    def add_sources(self) -> None:
        for layer, source in self.document.sources.items():
            if layer != "syntax" or "tokens" in self.document.sources:  # else no word is stored
                node = f"<{self.iri}#layer_{layer}>"
                self.declare(node, "propter:Layer")
                self.add(node, "propter:layerName", string(layer))
                self.add(node, "propter:source", string(source))
                if is_gold(self.document, layer):
                    self.add(node, "propter:gold", term(True))
                self.add(node, "prov:wasDerivedFrom", self.node)
                self.add(node, "prov:wasAttributedTo", f"<{self.base}source/{escape(source)}>")

    def add_blocks(self) -> None:
        for block in self.document.blocks:
            node = self.reference(block.span)
            self.offsets(node, block.span)
            self.declare(node, BLOCK_CLASSES[block.kind])
            if block.level:
                self.add(node, "propter:level", term(block.level))

    def add_sentences(self) -> None:
        for sentence in self.document.sentences:
            node = self.quote(sentence)
            self.declare(node, "nif:Sentence")
            self.add(node, "nif:referenceContext", self.node)

    def add_entities(self) -> None:
        sentence_starts = {sentence.start for sentence in self.document.sentences}
        for entity in self.document.entities:
            node = self.named("entity", entity.mentions[0].span)
            self.add(node, "propter:entityType", string(entity.type))
            for mention in entity.mentions:
                self.add(self.headed(mention), "propter:refersTo", node)
            if len(entity.mentions) > 1:
                best = best_mention(self.document, entity, sentence_starts)
                self.add(node, "propter:bestMention", self.headed(best))

    def add_centering(self) -> None:
        for centers in self.document.centering:
            node = self.reference(centers.sentence)
            self.add(node, "propter:transition", string(centers.transition))
            ranked = [self.headed(mention) for mention in dict.fromkeys(centers.forward)]
            if ranked:
                self.add(node, "propter:preferredCenter", ranked[0])
            for higher, lower in pairwise(ranked):  # half the triples that numbered ranks take
                self.add(higher, "propter:nextCenter", lower)
            if centers.backward is not None:
                self.add(node, "propter:backwardCenter", self.headed(centers.backward))

    def add_events(self) -> None:
        words = self.document.words if "tokens" in self.document.sources else []
        lemmas = {word.span: word.lemma for word in words if word.lemma not in ABSENT}
        for event in self.document.events:
            node = self.phrase(event.head)
            self.declare(node, "propter:Event")
            self.add(node, "nif:lemma", string(lemmas.get(event.head, event.lemma)))
            if event.roleset is not None:
                self.add(node, "propter:roleset", known("roleset:" + event.roleset))
            self._factuality(node, event)
            for argument in event.arguments:
                filler = self.headed(Mention(argument.span, argument.head))
                self.add(node, "role:" + argument.role, filler)
            for missing in event.missing:
                self._missing_role(node, event, missing)

    def add_units(self) -> None:
        for unit in self.document.units:
            self.declare(self.quote(unit), "propter:DiscourseUnit")

    def add_relations(self) -> None:
        is_imported = self.document.sources.get("relations", "").startswith("corpus:")
        for relation in self.document.relations:
            node = self.named("relation", relation.first, relation.second)
            self.declare(node, "propter:DiscourseRelation")
            self.add(node, "propter:kind", string(relation.kind))
            self.add(node, "propter:sense", known("sense:" + relation.sense))
            if is_imported and not _is_defined(relation.sense):  # a corpus may have its own
                self.declare(known("sense:" + relation.sense), "propter:Sense")
            self.add(node, "propter:arg1", self.quote(relation.first))
            self.add(node, "propter:arg2", self.quote(relation.second))
            self.add(node, "propter:confidence", term(float(relation.confidence)))
            if relation.connective is not None:
                self.add(node, "propter:connective", self.quote(relation.connective))
            if relation.chains is not None:
                self.add(node, "propter:chainLabel", string(relation.chains))

    def add_causes(self) -> None:
        for link in self.document.causes:
            node = self.named("link", link.effect, link.cause)
            self.declare(node, "propter:CausalLink")
            self.add(node, "propter:kind", string(link.kind))
            self.add(node, "propter:effect", self.quote(link.effect))
            self.add(node, "propter:cause", self.quote(link.cause))
            self.add(node, "propter:effectEvent", self.reference(link.effect_head))
            self.add(node, "propter:causeEvent", self.reference(link.cause_head))
            self.add(node, "propter:confidence", term(float(link.confidence)))
            if link.stance != "stated":
                self.add(node, "propter:stance", string(link.stance))
            if link.claimant is not None:
                self.add(node, "propter:claimedBy", self.quote(link.claimant))

    def _factuality(self, node: str, event: Event) -> None:
        if event.polarity != "positive":
            self.add(node, "propter:polarity", string(event.polarity))
        if event.modality != "actual":
            self.add(node, "propter:modality", string(event.modality))

    def _missing_role(self, event_node: str, event: Event, missing: MissingRole) -> None:
        """A filler hangs on its role as an overt one does, and a node says how it was found."""
        self.add(event_node, OMISSIONS[bool(missing.definite)], string(missing.role))
        if missing.filler is None:
            return
        filler = self.headed(missing.filler)
        node = self.named(f"implicit_{escape(missing.role)}", event.head)
        self.add(event_node, "role:" + missing.role, filler)
        self.add(event_node, "propter:implicitArgument", node)
        self.declare(node, "propter:ImplicitArgument")
        self.add(node, "propter:role", string(missing.role))
        self.add(node, "propter:filler", filler)
        self.add(node, "propter:confidence", term(float(missing.confidence)))
        self.add(node, "propter:method", string(missing.method))

    def _marks(self, predicate: str, marks: list[Mark]) -> None:
        if marks:
            packed = " ".join(f"{mark.offset}:{mark.number}" for mark in marks)
            self.add(self.node, predicate, string(packed))
