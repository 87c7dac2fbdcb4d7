"""Validates a knowledge base against the SHACL shapes, one document at a time, then the facts."""

from collections.abc import Iterator
from typing import Any

import pyshacl
from rdflib import RDF, SH, Graph

from propter.kb.consistency import ReasonerUnavailable, checked_graphs, inconsistent_documents
from propter.kb.facts import facts_iri
from propter.kb.records import DocumentRecord, base_of
from propter.kb.report import CheckReport, Problem
from propter.kb.snapshots import Snapshot
from propter.kb.store import Store
from propter.kb.terms import Iri, companion_iri, term
from propter.ontology import ontology_turtle, shapes_turtle

# What a document's links need of another graph. A shape does not know which graph says what.
_REFERENCES = (
    (
        "{ [] propter:identifies ?node } UNION { ?node owl:sameAs [] }",
        "document",
        "?node propter:entityType []",
        "It is linked, but is no entity of the document.",
    ),
    (
        "?node itsrdf:taIdentRef []",
        "document",
        "?node propter:refersTo []",
        "It is linked, but is no mention of the document.",
    ),
    (
        "?node propter:identity ?entry ; propter:catalogue ?catalogue",
        "facts",
        "?entry propter:describedIn ?catalogue . ?catalogue propter:catalogueName []",
        "The facts about its entry are missing. `propter link` stores them again.",
    ),
)


def check(snapshot: Snapshot, consistency: bool) -> CheckReport:
    records = list(snapshot.catalogue.documents.values())
    ontology = ontology_turtle()
    shapes = Graph().parse(data=shapes_turtle(), format="turtle")
    problems = []
    for record in records:
        problems += sorted(set(_violations(snapshot.store, record, ontology, shapes)))
    if records:
        facts = facts_iri(base_of(records[0]))
        found = _shape_faults(snapshot.store.for_shacl([facts], ""), shapes)
        problems += sorted({Problem("facts", node, f"<{node}> {why}") for node, why in found})
    if not consistency:
        return CheckReport(len(records), problems, None)
    try:
        inconsistent = inconsistent_documents(snapshot.store, records, ontology)
    except ReasonerUnavailable as reason:
        return CheckReport(len(records), problems, None, f"Consistency was not checked: {reason}")
    problems += [
        Problem(record.name, record.iri, "The graph contradicts the ontology.")
        for record in inconsistent
    ]
    return CheckReport(len(records), problems, not inconsistent)


def _violations(
    store: Store, record: DocumentRecord, ontology: str, shapes: Graph
) -> Iterator[Problem]:
    iri = Iri(record.iri)
    if not store.select(f"SELECT * {{ GRAPH {term(iri)} {{ {term(iri)} nif:isString [] }} }}"):
        yield Problem(record.name, record.iri, "The document has no text.")
    identities = companion_iri(base_of(record), "identities", record.name)
    graphs = store.for_shacl([*checked_graphs(record), identities], ontology)
    for node, message in _shape_faults(graphs, shapes):
        yield Problem(record.name, node, message.replace(record.iri, ""))
    homes = {"document": iri, "facts": facts_iri(base_of(record))}
    for link, home, wanted, message in _REFERENCES:
        for row in store.select(
            f"SELECT DISTINCT ?node {{ GRAPH {term(identities)} {{ {link} }}"
            f" FILTER NOT EXISTS {{ GRAPH {term(homes[home])} {{ {wanted} }} }} }}"
        ):
            yield Problem(record.name, str(row["node"]), message)


def _shape_faults(graphs: Any, shapes: Graph) -> Iterator[tuple[str, str]]:
    """Each node at fault, with what is wrong."""
    _, report, _ = pyshacl.validate(graphs, shacl_graph=shapes, inplace=True)
    for result in report.subjects(RDF.type, SH.ValidationResult):
        message = str(report.value(result, SH.resultMessage))
        if path := report.value(result, SH.resultPath):
            node = report.value(result, SH.focusNode)
            message = f"{path.n3(shapes.namespace_manager)}: {message}"
        else:  # a constraint on the whole document, whose value is the span at fault
            node = report.value(result, SH.value)
        yield str(node), message
