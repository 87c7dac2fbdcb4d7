"""The layer "rhetoric" as triples, and back.

The tree is stored as ordered dependencies between units. That takes half the triples that its
nodes would, and a query finds the most nuclear unit of either side without walking it.
"""

from propter.kb.builder import GraphBuilder
from propter.kb.reader import GraphReader
from propter.kb.terms import known, local_name, span_of, term
from propter.text.document import Document
from propter.text.rhetoric import Attachment, Nuclearity, attachments, central_units, tree_of

_LINKS: dict[Nuclearity, str] = {
    "satellite": "propter:satelliteOf",
    "nucleus": "propter:coNucleusOf",
}


def add_rhetoric(graph: GraphBuilder) -> None:
    tree = graph.document.rhetoric
    for unit in central_units(tree):
        graph.add(graph.node, "propter:centralUnit", graph.quote(unit))
    for link in attachments(tree):
        node = graph.quote(link.unit)
        graph.add(node, _LINKS[link.nuclearity], graph.quote(link.head))
        graph.add(node, "propter:rhetoricalRelation", _relation(link.relation))
        if link.order > 1:
            graph.add(node, "propter:attachmentOrder", term(link.order))
        if link.confidence is not None:
            graph.add(node, "propter:attachmentConfidence", term(float(link.confidence)))
        if link.head_relation is not None:
            graph.add(node, "propter:firstNucleusRelation", _relation(link.head_relation))


def read_rhetoric(graph: GraphReader, document: Document) -> None:
    roots = [span_of(row["unit"]) for row in graph.rows("?document propter:centralUnit ?unit")]
    relations = _names(graph, "propter:rhetoricalRelation")
    first_relations = _names(graph, "propter:firstNucleusRelation")
    orders = graph.values("propter:attachmentOrder")
    confidences = graph.values("propter:attachmentConfidence")
    links = [
        Attachment(
            span_of(node),
            span_of(head),
            nuclearity,
            relations[node],
            orders.get(node, 1),
            confidences.get(node),
            first_relations.get(node),
        )
        for nuclearity, predicate in _LINKS.items()
        for node, head in graph.values(predicate).items()
    ]
    document.rhetoric = tree_of(roots, links)


def _relation(name: str) -> str:
    return known("sense:RST." + name)


def _names(graph: GraphReader, predicate: str) -> dict[str, str]:
    return {
        node: local_name(relation, "sense").removeprefix("RST.")
        for node, relation in graph.values(predicate).items()
    }
