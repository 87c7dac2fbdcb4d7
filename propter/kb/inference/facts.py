"""What the rules see of one document: a store in memory."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Protocol

from propter.kb.inference.rules import Rule
from propter.kb.store import Store
from propter.kb.terms import Iri, Triple


class Facts(Protocol):
    def begin(self, graph: Iri) -> None:
        """Start again, with no triples."""

    def add(self, triples: Iterable[Triple]) -> None: ...

    def forget(self, node: str) -> None: ...

    def construct(self, rule: Rule, most: int) -> list[Triple]: ...


class TrustedFacts:
    """For the shipped rules alone. A property is loaded only when a rule mentions it."""

    def begin(self, graph: Iri) -> None:
        self._store, self._graph = Store.writable(), graph
        self._waiting: dict[str, list[Triple]] = defaultdict(list)
        self._forgotten: set[str] = set()

    def add(self, triples: Iterable[Triple]) -> None:
        waiting = self._waiting
        for triple in triples:
            waiting[triple[1]].append(triple)

    def forget(self, node: str) -> None:
        self._forgotten.add(node)
        self._store.forget(self._graph, Iri(node[1:-1]))

    def construct(self, rule: Rule, most: int) -> list[Triple]:
        due = [triple for name in rule.reads for triple in self._waiting.pop(name, ())]
        if due:
            self._store.add(self._graph, [each for each in due if each[0] not in self._forgotten])
        return self._store.construct(rule.text, most)
