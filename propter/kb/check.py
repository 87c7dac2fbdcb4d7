"""Validates a knowledge base against the SHACL shapes, one document at a time."""

from collections.abc import Iterator

import pyshacl
from rdflib import RDF, SH, Graph

from propter.kb.consistency import ReasonerUnavailable, checked_graphs, inconsistent_documents
from propter.kb.records import DocumentRecord
from propter.kb.report import CheckReport, Problem
from propter.kb.snapshots import Snapshot
from propter.kb.store import Store
from propter.kb.terms import Iri, term
from propter.ontology import ontology_turtle, shapes_turtle


def check(snapshot: Snapshot, consistency: bool) -> CheckReport:
    records = list(snapshot.catalogue.documents.values())
    ontology = ontology_turtle()
    shapes = Graph().parse(data=shapes_turtle(), format="turtle")
    problems = []
    for record in records:
        problems += sorted(set(_violations(snapshot.store, record, ontology, shapes)))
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
    _, report, _ = pyshacl.validate(
        store.for_shacl(checked_graphs(record), ontology), shacl_graph=shapes, inplace=True
    )
    for result in report.subjects(RDF.type, SH.ValidationResult):
        message = str(report.value(result, SH.resultMessage))
        if path := report.value(result, SH.resultPath):
            node = report.value(result, SH.focusNode)
            message = f"{path.n3(shapes.namespace_manager)}: {message}"
        else:  # a constraint on the whole document, whose value is the span at fault
            node = report.value(result, SH.value)
        yield Problem(record.name, str(node), message.replace(record.iri, ""))
