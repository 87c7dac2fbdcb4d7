"""The verbs on the graph as a whole."""

from collections.abc import Mapping
from threading import Event
from typing import TYPE_CHECKING

from propter.api.core import AnyPath
from propter.api.reports import Reports
from propter.kb import folder, snapshots
from propter.kb.base import CheckReport, QueryResult
from propter.kb.concordance import ConcordanceLine, concordance
from propter.kb.sandbox import Query, QueryPool, Written
from propter.kb.terms import Iri, Value
from propter.queries import query_library
from propter.text.document import CausalLink, Document

if TYPE_CHECKING:
    import rdflib


class GraphVerbs(Reports):
    def query(
        self,
        query: AnyPath,
        parameters: Mapping[str, Value] | None = None,
        *,
        timeout: float | None = 30,
        allow_network: bool = False,
    ) -> QueryResult:
        """Runs SPARQL, a file of it or a named query. `parameters` fix some of its variables.

        The `document` of a named query may be given in any form that `resolve` takes. One that
        would list every word has a default, which stands where no other parameter is given.
        """
        parameters = dict(parameters or {})
        if isinstance(query, str) and (named := query_library().get(query)):
            parameters |= named.default_for(parameters)
            if isinstance(name := parameters.get("document"), str):
                parameters["document"] = self.resolve(name)
        return self._graphs.query(query, parameters, timeout, allow_network)

    def concordance(
        self, result: QueryResult, keyword: str | None = None, context: int = 40
    ) -> list[ConcordanceLine]:
        """Each row's span, with up to `context` characters on either side.

        `keyword` names a column of span nodes, or one of text whose offset is in `KEYWORD_start` or
        `start`, beside a `document`. By default it is the first that gives a span.
        """
        return concordance(self._graphs, result, keyword, context)

    def sparql(self, query: Query, pool: QueryPool, abandoned: Event | None = None) -> Written:
        """For queries from strangers: runs within the pool's limits, and never reads a file."""
        if (snapshot := snapshots.newest(self.path)) is None:
            raise folder.missing(self.path)
        return pool.run(snapshot.store_path, query, abandoned)

    @property
    def base(self) -> str:
        """The IRI under which documents and their graphs are named."""
        return self._graphs.base

    def state(self) -> str:
        """A token that changes whenever anything that is stored does."""
        return self._graphs.version()

    def text(self, name: AnyPath) -> Document:
        """A document's text, structure and sentences. Far quicker than `document`."""
        return self._graphs.document(self.resolve(name), layers=False)

    def causal_links(self, name: AnyPath) -> dict[Iri, CausalLink]:
        """A document's links as `why` sees them: the inferred ones too, and none rejected."""
        return dict(self._graphs.links(self.resolve(name)))

    def check(self, consistency: bool = True) -> CheckReport:
        """Validates each document against the shapes and, where Java is present, the ontology."""
        return self._graphs.check(consistency)

    def to_rdflib(self) -> "rdflib.Dataset":
        """A copy in memory, whose default graph is the union of all graphs."""
        return self._graphs.to_rdflib()
