"""One document's triples as the rules see them, and the triples that store what they found."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from propter.kb.builder import GraphBuilder
from propter.kb.inference.ledger import Entry
from propter.kb.inference.proposals import (
    CONFIDENCE,
    DECIDED_BY,
    ENDS,
    PREMISE,
    SHARED_TRIPLE,
    STATUS,
)
from propter.kb.inference.wording import Wording
from propter.kb.store import Store
from propter.kb.terms import Triple, document_iri, known, span_iri, span_of, string, term
from propter.text.document import CausalLink, Document, Span

_TRUE = term(True)
_OF_SPANS = {known(f"nif:{name}") for name in ("beginIndex", "endIndex", "anchorOf", "lemma")}


class View:
    def __init__(self, document: Document, triples: list[Triple], base: str) -> None:
        self.triples, self.base, self.iri = triples, base, document_iri(base, document.name)
        self.wording = Wording(document)
        _, predicates, values = zip(*triples, strict=True)
        self.terms = {*predicates, *values}
        columns: dict[str, dict[str, str]] = {name: {} for name in (*ENDS, CONFIDENCE)}
        for subject, predicate, value in [each for each in triples if each[1] in columns]:
            columns[predicate][subject] = value
        self.confidences = columns.pop(CONFIDENCE)
        links: dict[tuple[Span, ...], CausalLink] = {link[:4]: link for link in document.causes}
        self.extracted = {
            node: links[tuple(span_of(column[node][:-1]) for column in columns.values())]
            for node in columns[ENDS[0]]
        }

    def unknown(self, triples: list[Triple]) -> list[Triple]:
        """Those that the document's graph lacks."""
        return triples and self._stored.absent(triples)

    def standing(self, entries: Mapping[str, Entry]) -> list[Triple]:
        """The document's graph, without the links that fell and the doubt about confirmed ones."""
        decided = {node: entry.stands for node, entry in entries.items() if entry.status}
        if not decided:
            return self.triples
        return [
            (s, p, o)
            for s, p, o in self.triples
            if s not in decided or (decided[s] and p != CONFIDENCE)
        ]

    def retellings(self) -> list[Triple]:
        """Given to the rules and not stored: to pair all mentions would take quadratic time."""
        retells = known("propter:retells")
        return [
            (f"<{span_iri(self.iri, later)}>", retells, f"<{span_iri(self.iri, earlier)}>")
            for later, earlier in self.wording.retellings()
        ]

    def shown(self, node: str, entry: Entry) -> Iterator[Triple]:
        """What the rules get to know of a link, besides what the document's graph says."""
        if not entry.stands:
            return
        if self.wording.is_purpose(entry.link):
            yield node, known("propter:isPurpose"), _TRUE
        if entry.status:
            yield node, STATUS, string(entry.status)
            yield node, CONFIDENCE, term(1.0)
        if not entry.is_extracted:
            yield from (
                t for t in self._link(node, entry) if not entry.status or t[1] != CONFIDENCE
            )
            for words in self.wording.around_cause(entry.link):
                yield node, known("propter:aroundCause"), string(words)

    def to_store(
        self, entries: Mapping[str, Entry], others: Iterable[Triple], rules: Mapping[str, str]
    ) -> list[Triple]:
        """`rules` gives the term of each rule's name. No triple is in the document's graph."""
        found: list[Triple] = []
        for node, entry in entries.items():
            if entry.status and entry.decided_by:
                found.append((node, STATUS, string(entry.status)))
                decider = rules[entry.decided_by] if entry.status == "vetoed" else entry.decided_by
                found.append((node, DECIDED_BY, decider))
            if not entry.is_extracted:
                found += self._link(node, entry)
                found += [(node, PREMISE, premise) for premise in entry.premises]
                found += [(node, known("propter:rule"), rules[entry.rule])] if entry.rule else []
        subjects = {subject for subject, predicate, _ in found if predicate in _OF_SPANS}
        said = {each[:2] for each in self.triples if each[0] in subjects} if subjects else set()
        found = [each for each in found if each[1] not in _OF_SPANS or each[:2] not in said]
        found += map(self._unshared, others)
        return sorted(set(found))

    def _link(self, node: str, entry: Entry) -> list[Triple]:
        link, graph = entry.link, GraphBuilder(self.wording.document, self.base)
        graph.declare(node, "propter:CausalLink")
        graph.add(node, "propter:kind", string("inferred" if entry.rule else link.kind))
        graph.add(node, "propter:confidence", term(link.confidence))
        if link.claimant:
            graph.add(node, "propter:claimedBy", graph.quote(link.claimant))
        ends = ("effect", link.effect, link.effect_head), ("cause", link.cause, link.cause_head)
        for end, quote, head in ends:
            graph.add(node, f"propter:{end}", graph.quote(quote))
            graph.add(node, f"propter:{end}Event", graph.reference(head))
            if head not in self.wording.events:  # no predicate, and the end of no other link
                graph.declare(graph.phrase(head), "propter:Event")
                graph.add(graph.phrase(head), "nif:lemma", string(graph.document[head].lower()))
        return graph.triples

    def _unshared(self, triple: Triple) -> Triple:
        """Another document may give a triple with no node of this one. So it is only noted here."""
        node = term(self.iri)
        if any(each == node or each.startswith(f"<{self.iri}#") for each in triple):
            return triple
        return node, SHARED_TRIPLE, string(" ".join(triple) + " .")

    @cached_property
    def _stored(self) -> Store:
        """Only for users' rules. A store knows which literals are the same."""
        store = Store.writable()
        store.add(self.iri, self.triples)
        return store
