"""A stored document with just the layers that a job needs: reading each of them takes time."""

from typing import Literal

from propter.kb.rebuild import LayerReader
from propter.kb.rhetoric import read_rhetoric
from propter.kb.terms import span_of
from propter.kb.times import read_time
from propter.text.document import Document, Event

# "events" come without their roles, and "roles" are the events with them.
Part = Literal["events", "roles", "relations", "entities", "rhetoric", "time"]


def with_parts(graph: LayerReader, document: Document, parts: tuple[Part, ...]) -> Document:
    """Fills in a document that was rebuilt without its layers."""
    for part in parts:
        match part:
            case "events":
                document.events = _bare_events(graph)
            case "roles":
                document.events = graph.events()
            case "relations":
                document.relations = graph.relations()
            case "entities":
                document.entities = graph.entities()
            case "rhetoric":
                read_rhetoric(graph, document)
            case "time":
                read_time(graph, document)
    return document


def _bare_events(graph: LayerReader) -> list[Event]:
    lemmas = graph.values("nif:lemma")
    polarities, modalities = graph.values("propter:polarity"), graph.values("propter:modality")
    events = [
        Event(
            span_of(node),
            lemmas[node],
            polarity=polarities.get(node, "positive"),
            modality=modalities.get(node, "actual"),
        )
        for node in graph.nodes("propter:Event")
    ]
    return sorted(events, key=lambda event: event.head)
