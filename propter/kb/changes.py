"""What waits to be published, and what must follow it in the graphs that documents share."""

import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

from propter.kb.facts import withdraw_unneeded_facts
from propter.kb.inference.reasoner import gather_shared, shipped_checksum
from propter.kb.inference.rules import RuleSet, rules_iri
from propter.kb.patterns import PatternsName, patterns_iri
from propter.kb.records import Catalogue, DocumentRecord
from propter.kb.store import Store, parse_turtle
from propter.kb.terms import Iri, Triple
from propter.ontology import ONTOLOGY, ontology_turtle

NamedGraphs = dict[Iri, list[Triple]]  # one with no triples is removed


class DocumentChange(NamedTuple):
    """A document's graphs and its record wait together, so that Ctrl-C cannot part them."""

    graphs: NamedGraphs
    record: DocumentRecord | None  # None where it is removed


@dataclass
class Changes:
    base: str
    documents: dict[str, DocumentChange] = field(default_factory=dict)
    patterns: dict[PatternsName, tuple[list[Triple], str]] = field(default_factory=dict)
    graphs: NamedGraphs = field(default_factory=dict)
    drops_links: bool = False  # to a catalogue, whose facts may then be needed no more
    triples: int = 0

    def __bool__(self) -> bool:
        return bool(self.documents or self.patterns or self.graphs)

    def apply(self, store: Store, catalogue: Catalogue) -> None:
        """After an interruption, it can simply run again."""
        ontology = zlib.crc32(ontology_turtle().encode())
        graphs = {patterns_iri(self.base, name): each for name, (each, _) in self.patterns.items()}
        if catalogue.ontology != ontology:
            graphs[Iri(ONTOLOGY)] = parse_turtle(ontology_turtle())
        if catalogue.patterns.get("rules") != shipped_checksum():
            graphs[rules_iri(self.base)] = RuleSet.stored(store, self.base).triples(self.base)
        for change in self.documents.values():
            graphs |= change.graphs
        store.replace(graphs | self.graphs)
        gather_shared(store, self.base)
        if self.drops_links:
            withdraw_unneeded_facts(store, self.base)
        catalogue.ontology = ontology
        self._record(catalogue)

    def _record(self, catalogue: Catalogue) -> None:
        catalogue.patterns["rules"] = shipped_checksum()
        for graph, (_, checksum) in self.patterns.items():
            catalogue.patterns[graph] = checksum
        for name, (_, record) in self.documents.items():
            catalogue.prebuilt.pop(name, None)
            if record is None:
                catalogue.documents.pop(name, None)
            else:
                catalogue.documents[name] = record
