"""A `Document` as the triples of its graph. `rebuild` goes the other way."""

from collections import Counter
from itertools import pairwise

from propter.kb.referents import best_mention
from propter.kb.terms import Triple, document_iri, escape, known, span_iri, string, term, typed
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

BLOCK_CLASSES: dict[BlockKind, str] = {
    "heading": "propter:Heading",
    "paragraph": "nif:Paragraph",
    "item": "propter:ListItem",
    "cell": "propter:TableCell",
    "code": "propter:CodeBlock",
}
OMISSIONS = {True: "propter:omitsDefinite", False: "propter:omitsIndefinite"}
UNSTORED_LAYERS: set[Layer] = {"syntax"}

_BEGIN, _END, _ANCHOR = known("nif:beginIndex"), known("nif:endIndex"), known("nif:anchorOf")
_INDEX = known("xsd:nonNegativeInteger")


def document_triples(document: Document, base: str) -> list[Triple]:
    graph = _GraphBuilder(document, base)
    graph.add_document()
    graph.add_sources()
    graph.add_structure()
    graph.add_entities()  # before events, so that a mention has the plain IRI of its span
    graph.add_centering()
    graph.add_events()
    graph.add_discourse()
    graph.add_causes()
    return graph.triples


class _GraphBuilder:
    def __init__(self, document: Document, base: str) -> None:
        self.triples: list[Triple] = []
        self._document = document
        self._base = base
        self._iri = document_iri(base, document.name)
        self._node = f"<{self._iri}>"
        self._phrases: dict[Span, str] = {}
        self._ended: set[Span] = set()
        self._first_heads: dict[Span, Span] = {}
        self._mentions: dict[Mention, str] = {}
        self._names: Counter[str] = Counter()

    def add_document(self) -> None:
        document, node = self._document, self._node
        self._type(node, "propter:Document")
        self._type(node, "nif:Context")
        self._add(node, "propter:name", string(document.name))
        self._add(node, "nif:isString", string(document.text))
        self._offsets(node, Span(0, len(document.text)))
        if document.title is not None:
            self._add(node, "dcterms:title", string(document.title))
        if document.date is not None:
            self._add(node, "dcterms:date", typed(document.date, "date"))
        self._marks("propter:lines", document.lines)
        self._marks("propter:pages", document.pages)
        for key, value in document.metadata.items():
            field = f"<{self._iri}#field_{escape(key)}>"
            self._add(node, "propter:field", field)
            self._add(field, "propter:key", string(key))
            self._add(field, "propter:value", string(value))

    def add_sources(self) -> None:
        for layer, source in self._document.sources.items():
            if layer not in UNSTORED_LAYERS:
                node = f"<{self._iri}#layer_{layer}>"
                self._type(node, "propter:Layer")
                self._add(node, "propter:layerName", string(layer))
                self._add(node, "propter:source", string(source))
                self._add(node, "prov:wasDerivedFrom", self._node)
                self._add(node, "prov:wasAttributedTo", f"<{self._base}source/{escape(source)}>")

    def add_structure(self) -> None:
        for block in self._document.blocks:
            node = self._reference(block.span)
            self._offsets(node, block.span)
            self._type(node, BLOCK_CLASSES[block.kind])
            if block.level:
                self._add(node, "propter:level", term(block.level))
        for sentence in self._document.sentences:
            node = self._quote(sentence)
            self._type(node, "nif:Sentence")
            self._add(node, "nif:referenceContext", self._node)

    def add_entities(self) -> None:
        sentence_starts = {sentence.start for sentence in self._document.sentences}
        for entity in self._document.entities:
            node = self._named("entity", entity.mentions[0].span)
            self._add(node, "propter:entityType", string(entity.type))
            for mention in entity.mentions:
                self._add(self._headed(mention), "propter:refersTo", node)
            if len(entity.mentions) > 1:
                best = best_mention(self._document, entity, sentence_starts)
                self._add(node, "propter:bestMention", self._headed(best))

    def add_centering(self) -> None:
        for centers in self._document.centering:
            node = self._reference(centers.sentence)
            self._add(node, "propter:transition", string(centers.transition))
            ranked = [self._headed(mention) for mention in dict.fromkeys(centers.forward)]
            if ranked:
                self._add(node, "propter:preferredCenter", ranked[0])
            for higher, lower in pairwise(ranked):  # half the triples that numbered ranks take
                self._add(higher, "propter:nextCenter", lower)
            if centers.backward is not None:
                self._add(node, "propter:backwardCenter", self._headed(centers.backward))

    def add_events(self) -> None:
        for event in self._document.events:
            node = self._phrase(event.head)
            self._type(node, "propter:Event")
            self._add(node, "nif:lemma", string(event.lemma))
            if event.roleset is not None:
                self._add(node, "propter:roleset", known("roleset:" + event.roleset))
            self._factuality(node, event)
            for argument in event.arguments:
                filler = self._headed(Mention(argument.span, argument.head))
                self._add(node, "role:" + argument.role, filler)
            for missing in event.missing:
                self._missing_role(node, event, missing)

    def add_discourse(self) -> None:
        for unit in self._document.units:
            self._type(self._quote(unit), "propter:DiscourseUnit")
        for relation in self._document.relations:
            node = self._named("relation", relation.first, relation.second)
            self._type(node, "propter:DiscourseRelation")
            self._add(node, "propter:kind", string(relation.kind))
            self._add(node, "propter:sense", known("sense:" + relation.sense))
            self._add(node, "propter:arg1", self._quote(relation.first))
            self._add(node, "propter:arg2", self._quote(relation.second))
            self._add(node, "propter:confidence", term(float(relation.confidence)))
            if relation.connective is not None:
                self._add(node, "propter:connective", self._quote(relation.connective))
            if relation.chains is not None:
                self._add(node, "propter:chainLabel", string(relation.chains))

    def add_causes(self) -> None:
        for link in self._document.causes:
            node = self._named("link", link.effect, link.cause)
            self._type(node, "propter:CausalLink")
            self._add(node, "propter:kind", string(link.kind))
            self._add(node, "propter:effect", self._quote(link.effect))
            self._add(node, "propter:cause", self._quote(link.cause))
            self._add(node, "propter:effectEvent", self._reference(link.effect_head))
            self._add(node, "propter:causeEvent", self._reference(link.cause_head))
            self._add(node, "propter:confidence", term(float(link.confidence)))

    def _factuality(self, node: str, event: Event) -> None:
        if event.polarity != "positive":
            self._add(node, "propter:polarity", string(event.polarity))
        if event.modality != "actual":
            self._add(node, "propter:modality", string(event.modality))

    def _missing_role(self, event_node: str, event: Event, missing: MissingRole) -> None:
        """A filler hangs on its role as an overt one does, and a node says how it was found."""
        self._add(event_node, OMISSIONS[bool(missing.definite)], string(missing.role))
        if missing.filler is None:
            return
        filler = self._headed(missing.filler)
        node = self._named(f"implicit_{escape(missing.role)}", event.head)
        self._add(event_node, "role:" + missing.role, filler)
        self._add(event_node, "propter:implicitArgument", node)
        self._type(node, "propter:ImplicitArgument")
        self._add(node, "propter:role", string(missing.role))
        self._add(node, "propter:filler", filler)
        self._add(node, "propter:confidence", term(float(missing.confidence)))
        self._add(node, "propter:method", string(missing.method))

    def _headed(self, mention: Mention) -> str:
        """The span carries its head; with a second head, it gets a second node."""
        if mention in self._mentions:
            return self._mentions[mention]
        span, head = mention
        if self._first_heads.setdefault(span, head) == head:
            node = self._phrase(span)
        else:
            node = f"<{span_iri(self._iri, span)}_head_{head.start}_{head.end}>"
            self._anchor(node, span)
        if head != span:
            self._add(node, "propter:head", self._reference(head))
        self._mentions[mention] = node
        return node

    def _named(self, stem: str, *spans: Span) -> str:
        """Named by its spans, so that it keeps its IRI when other nodes come and go."""
        name = stem + "".join(f"_{span.start}_{span.end}" for span in spans)
        self._names[name] += 1
        count = self._names[name]
        return f"<{self._iri}#{name}>" if count == 1 else f"<{self._iri}#{name}_{count}>"

    def _marks(self, predicate: str, marks: list[Mark]) -> None:
        if marks:
            packed = " ".join(f"{mark.offset}:{mark.number}" for mark in marks)
            self._add(self._node, predicate, string(packed))

    def _quote(self, span: Span) -> str:
        """The node of a span, with its text and both offsets."""
        node = self._phrase(span)
        if span not in self._ended:
            self._ended.add(span)
            self._index(node, _END, span.end)
        return node

    def _phrase(self, span: Span) -> str:
        """The node of a span, with its text and start. Ends would add an eighth to the graph."""
        if span not in self._phrases:
            self._phrases[span] = self._reference(span)
            self._anchor(self._phrases[span], span)
        return self._phrases[span]

    def _reference(self, span: Span) -> str:
        return f"<{span_iri(self._iri, span)}>"

    def _anchor(self, node: str, span: Span) -> None:
        self._index(node, _BEGIN, span.start)
        self.triples.append((node, _ANCHOR, string(self._document[span])))

    def _offsets(self, node: str, span: Span) -> None:
        self._index(node, _BEGIN, span.start)
        self._index(node, _END, span.end)

    def _index(self, node: str, predicate: str, offset: int) -> None:
        self.triples.append((node, predicate, f'"{offset}"^^{_INDEX}'))

    def _type(self, node: str, name: str) -> None:
        self._add(node, "rdf:type", known(name))

    def _add(self, node: str, predicate: str, value: str) -> None:
        self.triples.append((node, known(predicate), value))
