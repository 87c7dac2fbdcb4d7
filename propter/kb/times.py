"""The layer "time" as triples, and back."""

from propter.kb.builder import GraphBuilder
from propter.kb.reader import GraphReader
from propter.text.document import Document


def add_time(graph: GraphBuilder) -> None:
    pass


def read_time(graph: GraphReader, document: Document) -> None:
    pass
