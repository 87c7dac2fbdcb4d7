"""One document's graph as a file that other NIF tools read."""

from rdflib import RDF, XSD, Graph, Literal, Namespace, URIRef

from propter.kb.terms import span_of
from propter.kb.triples import document_triples
from propter.ontology import PREFIXES
from propter.text.corpus_formats import NIF_HEADER
from propter.text.document import Document

NIF = Namespace(PREFIXES["nif"])


def nif_text(document: Document, base: str) -> str:
    """The store leaves out what follows from a span's IRI. Here each span has all of it."""
    lines = "".join(f"{s} {p} {o} .\n" for s, p, o in document_triples(document, base))
    graph = Graph(bind_namespaces="core").parse(data=lines, format="nt")
    context = next(graph.subjects(NIF.isString))
    nodes = {node for triple in graph for node in triple if isinstance(node, URIRef)}
    for node in (node for node in nodes if node.startswith(f"{context}#offset_")):
        span = span_of(node)
        graph.add((node, RDF.type, NIF.OffsetBasedString))
        graph.add((node, NIF.referenceContext, context))
        graph.add((node, NIF.anchorOf, Literal(document[span])))
        for predicate, offset in zip((NIF.beginIndex, NIF.endIndex), span, strict=True):
            graph.add((node, predicate, Literal(str(offset), datatype=XSD.nonNegativeInteger)))
    for prefix, namespace in {**PREFIXES, "": f"{context}#"}.items():
        graph.bind(prefix, namespace, replace=True)
    return f"{NIF_HEADER}\n{graph.serialize(format='turtle')}"
