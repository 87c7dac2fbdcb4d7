"""Reads the nodes and properties of one graph."""

from collections import defaultdict
from typing import Any

from propter.kb.store import Row, Store
from propter.kb.terms import Iri, span_of, term
from propter.text.document import Span


class GraphReader:
    def __init__(self, store: Store, graph: Iri) -> None:
        self._store = store
        self._graph = term(graph)

    def rows(self, pattern: str) -> list[Row]:
        return self._store.select(f"SELECT * {{ GRAPH {self._graph} {{ {pattern} }} }}")

    def values(self, predicate: str) -> dict[str, Any]:
        """The value of a property for each node that has it: one scan, and no join."""
        return {row["node"]: row["value"] for row in self.rows(f"?node {predicate} ?value")}

    def lists(self, predicate: str) -> dict[str, list[Any]]:
        """Likewise for a property with any number of values."""
        found = defaultdict(list)
        for row in self.rows(f"?node {predicate} ?value"):
            found[row["node"]].append(row["value"])
        return found

    def nodes(self, class_name: str) -> list[str]:
        return [row["node"] for row in self.rows(f"?node a {class_name}")]

    def spans(self, class_name: str) -> list[Span]:
        return sorted(map(span_of, self.nodes(class_name)))
