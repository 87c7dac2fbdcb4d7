"""Gathers the triples of one document, and names its nodes."""

from collections import Counter

from propter.kb.terms import Triple, document_iri, known, span_iri, string
from propter.text.document import Document, Mention, Span

_BEGIN, _END, _ANCHOR = known("nif:beginIndex"), known("nif:endIndex"), known("nif:anchorOf")
_INDEX = known("xsd:nonNegativeInteger")


class GraphBuilder:
    def __init__(self, document: Document, base: str) -> None:
        self.triples: list[Triple] = []
        self.document = document
        self.base = base
        self.iri = document_iri(base, document.name)
        self.node = f"<{self.iri}>"
        self._phrases: dict[Span, str] = {}
        self._ended: set[Span] = set()
        self._first_heads: dict[Span, Span] = {}
        self._mentions: dict[Mention, str] = {}
        self._names: Counter[str] = Counter()

    def headed(self, mention: Mention) -> str:
        """The span carries its head; with a second head, it gets a second node."""
        if mention in self._mentions:
            return self._mentions[mention]
        span, head = mention
        if self._first_heads.setdefault(span, head) == head:
            node = self.phrase(span)
        else:
            node = self.variant(span, f"head_{head.start}_{head.end}")
        if head != span:
            self.add(node, "propter:head", self.reference(head))
        self._mentions[mention] = node
        return node

    def variant(self, span: Span, suffix: str) -> str:
        """Another node for a span, with its text and start."""
        node = f"<{span_iri(self.iri, span)}_{suffix}>"
        self._anchor(node, span)
        return node

    def named(self, stem: str, *spans: Span) -> str:
        """Named by its spans, so that it keeps its IRI when other nodes come and go."""
        name = stem + "".join(f"_{span.start}_{span.end}" for span in spans)
        self._names[name] += 1
        count = self._names[name]
        return f"<{self.iri}#{name}>" if count == 1 else f"<{self.iri}#{name}_{count}>"

    def quote(self, span: Span) -> str:
        """The node of a span, with its text and both offsets."""
        node = self.phrase(span)
        if span not in self._ended:
            self._ended.add(span)
            self._index(node, _END, span.end)
        return node

    def phrase(self, span: Span) -> str:
        """The node of a span, with its text and start. Ends would add an eighth to the graph."""
        if span not in self._phrases:
            self._phrases[span] = self.reference(span)
            self._anchor(self._phrases[span], span)
        return self._phrases[span]

    def reference(self, span: Span) -> str:
        return f"<{span_iri(self.iri, span)}>"

    def _anchor(self, node: str, span: Span) -> None:
        self._index(node, _BEGIN, span.start)
        self.triples.append((node, _ANCHOR, string(self.document[span])))

    def offsets(self, node: str, span: Span) -> None:
        self._index(node, _BEGIN, span.start)
        self._index(node, _END, span.end)

    def _index(self, node: str, predicate: str, offset: int) -> None:
        self.triples.append((node, predicate, f'"{offset}"^^{_INDEX}'))

    def declare(self, node: str, name: str) -> None:
        self.add(node, "rdf:type", known(name))

    def add(self, node: str, predicate: str, value: str) -> None:
        self.triples.append((node, known(predicate), value))
