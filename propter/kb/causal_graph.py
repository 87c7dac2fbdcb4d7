"""The causal links of all documents as GraphML, for Gephi, Cytoscape or networkx."""

import io

import networkx

from propter.corpora.brat_writer import SURE_LINK
from propter.kb.base import Graphs
from propter.kb.terms import span_iri
from propter.text.characters import one_line


def graphml(graphs: Graphs) -> bytes:
    """A node is an event, labelled by the quote of its surest link. An edge runs from the cause."""
    graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
    for name, record in graphs.records().items():
        links = [(iri, link) for iri, link in graphs.links(name) if link.confidence >= SURE_LINK]
        if not links:
            continue
        document, facts = graphs.document(name, layers=False), graphs.factuality(name)
        for iri, link in sorted(links, key=lambda each: each[1].confidence):
            ends = []
            for head, quote in ((link.cause_head, link.cause), (link.effect_head, link.effect)):
                ends.append(str(span_iri(record.iri, head)))
                graph.add_node(ends[-1], label=one_line(document[quote]), document=one_line(name))
                graph.add_node(ends[-1], **quote._asdict(), **facts[head]._asdict())
            graph.add_edge(ends[0], ends[1], str(iri), kind=link.kind, confidence=link.confidence)
    networkx.write_graphml(graph, data := io.BytesIO(), named_key_ids=True)
    return data.getvalue()
