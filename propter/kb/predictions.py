"""What the model says of a layer that has gold. Each triple is described, not stated."""

from propter.kb.builder import GraphBuilder
from propter.kb.terms import Triple, known, span_of, string
from propter.text.document import Layer

# What holds of a span whoever annotates it, and what only follows from other triples.
_NOT_PREDICTED = {
    *map(known, ("nif:beginIndex", "nif:endIndex", "nif:anchorOf", "nif:referenceContext")),
    *map(known, ("nif:sentence", "nif:nextWord", "propter:bestMention")),
}


def add_predictions(graph: GraphBuilder, layer: Layer, source: str, triples: list[Triple]) -> None:
    """`triples` are those that the layer would have had without its gold."""
    node = f"<{graph.iri}#predicted_{layer}>"
    graph.add(node, "propter:predictedLayer", string(layer))
    graph.add(node, "propter:predictedBy", string(source))
    for number, (subject, predicate, value) in enumerate(dict.fromkeys(triples)):
        if predicate in _NOT_PREDICTED or value == known("nif:Word"):
            continue
        prediction = f"<{graph.iri}#predicted_{layer}_{number}>"
        graph.add(node, "propter:predicts", prediction)
        graph.add(prediction, "rdf:subject", subject)
        graph.add(prediction, "rdf:predicate", predicate)
        graph.add(prediction, "rdf:object", value)
        for end in (subject, value):
            if end.startswith(f"<{graph.iri}#offset_"):
                graph.phrase(span_of(end[:-1]))  # so that a query can quote it
