"""The layer "rhetoric" as triples, and back."""

from propter.kb.builder import GraphBuilder
from propter.kb.reader import GraphReader
from propter.text.document import Document


def add_rhetoric(graph: GraphBuilder) -> None:
    pass


def read_rhetoric(graph: GraphReader, document: Document) -> None:
    pass
