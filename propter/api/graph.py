"""The verbs on the graph as a whole."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from propter.api.core import AnyPath, Core
from propter.kb.base import CheckReport, QueryResult
from propter.kb.terms import Value
from propter.queries import named_queries

if TYPE_CHECKING:
    import rdflib


class GraphVerbs(Core):
    def query(
        self,
        query: AnyPath,
        parameters: Mapping[str, Value] | None = None,
        *,
        timeout: float | None = 30,
        allow_network: bool = False,
    ) -> QueryResult:
        """Runs SPARQL, a file of it or a named query. `parameters` fix some of its variables.

        The `document` of a named query may be given in any form that `resolve` takes.
        """
        parameters = dict(parameters or {})
        if isinstance(name := parameters.get("document"), str) and query in named_queries():
            parameters["document"] = self.resolve(name)
        return self._graphs.query(query, parameters, timeout, allow_network)

    def check(self, consistency: bool = True) -> CheckReport:
        """Validates each document against the shapes and, where Java is present, the ontology."""
        return self._graphs.check(consistency)

    def to_rdflib(self) -> "rdflib.Dataset":
        """A copy in memory, whose default graph is the union of all graphs."""
        return self._graphs.to_rdflib()
