"""Reads the nodes and properties of one graph."""

from collections import defaultdict
from collections.abc import Iterator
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
        return dict(self.pairs(predicate))

    def lists(self, predicate: str) -> dict[str, list[Any]]:
        """Likewise for a property with any number of values."""
        found = defaultdict(list)
        for node, value in self.pairs(predicate):
            found[node].append(value)
        return found

    def pairs(self, predicate: str) -> Iterator[tuple[str, Any]]:
        return zip(*self._columns("?node ?value", f"?node {predicate} ?value"), strict=True)

    def predicates(self) -> list[Iri]:
        """Those that the graph uses. A FILTER on them would look up the text of every triple's."""
        return self._columns("DISTINCT ?predicate", "?node ?predicate ?value")[0]

    def nodes(self, class_name: str) -> list[str]:
        return self._columns("?node", f"?node a {class_name}")[0]

    def spans(self, class_name: str) -> list[Span]:
        return sorted(map(span_of, self.nodes(class_name)))

    def _columns(self, selected: str, pattern: str) -> list[list[Any]]:
        sparql = f"SELECT {selected} {{ GRAPH {self._graph} {{ {pattern} }} }}"
        return self._store.columns(sparql)[1]
