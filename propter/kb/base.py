"""`Graphs`: a knowledge base on disk, as the rest of Propter sees it."""

import os
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO, TYPE_CHECKING

from propter.errors import PropterError
from propter.kb import folder, snapshots
from propter.kb.errors import UnknownDocument
from propter.kb.inference.judgements import StoredJudgement, read_judgements
from propter.kb.inference.rules import RuleSet
from propter.kb.links import Factuality, causal_links, factualities, standing_links
from propter.kb.partial import Part, with_parts
from propter.kb.patterns import PatternsName, RolePattern, patterns_iri, stored_patterns
from propter.kb.prebuilt import Prebuilt
from propter.kb.rebuild import LayerReader, rebuild
from propter.kb.records import DocumentRecord
from propter.kb.referents import referents
from propter.kb.report import CheckReport
from propter.kb.results import QueryResult
from propter.kb.sandbox import run_query
from propter.kb.store import RDF_FORMATS, Row
from propter.kb.terms import Iri, Value, companion_iri, document_iri, term
from propter.kb.writer import Writer, writing
from propter.queries import query_text
from propter.text.document import CausalLink, Document, Span

if TYPE_CHECKING:
    import rdflib

__all__ = [
    "EXPORT_FORMATS",
    "CheckReport",
    "DocumentRecord",
    "Factuality",
    "Graphs",
    "Iri",
    "QueryResult",
    "RolePattern",
    "Writer",
]

EXPORT_FORMATS = tuple(RDF_FORMATS)


class Graphs:
    """Opening touches nothing. Each read sees the newest snapshot, and never waits for a writer.

    `base` is the base IRI of a new knowledge base; an existing one must already have it.
    """

    def __init__(self, path: str | os.PathLike[str], base: str | None = None) -> None:
        self.path = Path(path).absolute()
        self._wanted_base = base
        self._current: tuple[snapshots.Snapshot, str] | None = None

    @property
    def index_path(self) -> Path:
        """The folder for what is derived from the graphs, such as the search index."""
        return self.path / "index"

    @property
    def base(self) -> str:
        return self._open()[1]

    def exists(self) -> bool:
        stored = folder.stored_base(self.path, self._wanted_base)
        return stored is not None and bool(snapshots.versions(self.path))

    def version(self) -> str:
        """A token that changes whenever a snapshot is published."""
        return self._snapshot().version

    def writing(self) -> AbstractContextManager[Writer]:
        """Become the one writer. What it has put is published on exit, also after an error."""
        self._current = None  # or this object would keep an old snapshot on disk
        return writing(self.path, self._wanted_base)

    def records(self) -> dict[str, DocumentRecord]:
        """The record of each document, in the order of their names."""
        return dict(self._snapshot().catalogue.documents)

    def document(self, name: str, layers: bool = True) -> Document:
        """Rebuild a document. Without `layers`: its text, structure, sentences and citations."""
        snapshot = self._snapshot()
        if name not in snapshot.catalogue.documents:
            raise UnknownDocument(name)
        file = snapshot.catalogue.prebuilt.get(name)
        if layers and file and (document := Prebuilt(self.path).get(file)):
            return document
        return rebuild(snapshot.store, snapshot.catalogue.documents[name], layers)

    def with_parts(self, document: Document, *parts: Part) -> Document:
        """Fills in some layers of a document that was rebuilt without any."""
        snapshot, base = self._open()
        return with_parts(
            LayerReader(snapshot.store, document_iri(base, document.name)), document, parts
        )

    def links(
        self,
        name: str,
        effect_heads: Iterable[Span] | None = None,
        cause_heads: Iterable[Span] | None = None,
        doubted_too: bool = False,
    ) -> list[tuple[Iri, CausalLink]]:
        """A document's causal links with their IRIs; given heads, only those of these events.

        They are the extracted and inferred ones that are neither vetoed nor rejected. A confirmed
        one has a confidence of 1. `doubted_too` adds those that the text supposes or denies.
        """
        snapshot, base = self._open()
        graphs = document_iri(base, name), companion_iri(base, "inferences", name)
        return standing_links(snapshot.store, *graphs, effect_heads, cause_heads, doubted_too)

    def rules(self) -> RuleSet:
        """The users' own rules, and the names of those that are switched off."""
        snapshot, base = self._open()
        return RuleSet.stored(snapshot.store, base)

    def judgements(self, name: str) -> list[StoredJudgement]:
        """What users have said of a document's links, oldest first."""
        snapshot, base = self._open()
        return read_judgements(snapshot.store.terms(companion_iri(base, "judgements", name)))

    def every_link(self, name: str) -> list[tuple[Iri, CausalLink]]:
        """A document's extracted and inferred links as they were found, whatever their status."""
        snapshot, base = self._open()
        graphs = document_iri(base, name), companion_iri(base, "inferences", name)
        return [pair for graph in graphs for pair in causal_links(snapshot.store, graph)]

    def factuality(self, name: str, heads: Iterable[Span] | None = None) -> dict[Span, Factuality]:
        """The polarity and modality of a document's events, by head; given heads, only theirs."""
        snapshot, base = self._open()
        return factualities(snapshot.store, document_iri(base, name), heads)

    def referents(self, name: str, span: Span) -> list[tuple[Span, Span]]:
        """Each personal or possessive pronoun in a span, with the mention that says who is meant.

        A pronoun whose entity has no other kind of mention is left out.
        """
        snapshot, base = self._open()
        return referents(snapshot.store, document_iri(base, name), span)

    def patterns(self, name: PatternsName) -> list[RolePattern]:
        """The role patterns stored under this name, if any."""
        snapshot, base = self._open()
        return stored_patterns(snapshot.store, patterns_iri(base, name))

    def patterns_checksum(self, name: PatternsName) -> str | None:
        """What `Writer.put_patterns` recorded for them, if anything."""
        return self._snapshot().catalogue.patterns.get(name)

    def select(self, sparql: str, /, **bindings: Value | list[Value]) -> list[Row]:
        """Run one of Propter's own SELECT queries, in this process and with no limits.

        Each binding, a value or a list of them, becomes a VALUES clause after the first `{`.
        A `str` is bound as a literal and an `Iri` as an IRI.
        """
        clauses = []
        for name, bound in bindings.items():
            values = bound if isinstance(bound, list) else [bound]
            clauses.append(f"VALUES ?{name} {{ {' '.join(map(term, values))} }} ")
        snapshot = self._snapshot()
        return snapshot.store.select(sparql.replace("{", "{" + "".join(clauses), 1))

    def query(
        self,
        query: str | os.PathLike[str],
        parameters: Mapping[str, Value] | None = None,
        timeout: float | None = 30,
        allow_network: bool = False,
    ) -> QueryResult:
        """Run a user's query: SPARQL, a file or a name. Parameters fix some of its variables."""
        sparql = query_text(query)
        snapshot = self._snapshot()
        return run_query(snapshot.store_path, sparql, parameters or {}, timeout, allow_network)

    def export(self, format: str, output: str | os.PathLike[str] | IO[bytes]) -> None:
        """Stream every graph to a file or a binary stream."""
        if format not in EXPORT_FORMATS:
            raise PropterError(
                f"Cannot export as {format!r}. Choose one of: {', '.join(EXPORT_FORMATS)}."
            )
        snapshot = self._snapshot()
        if not isinstance(output, str | os.PathLike):
            return snapshot.store.dump(format, output)
        try:
            with open(output, "wb") as stream:
                snapshot.store.dump(format, stream)
        except OSError as error:
            raise PropterError(f"Cannot write {output}: {error.strerror or error}.") from error

    def to_rdflib(self) -> "rdflib.Dataset":
        """A copy in memory, whose default graph is the union of all graphs."""
        snapshot = self._snapshot()
        return snapshot.store.to_rdflib()

    def check(self, consistency: bool = True) -> CheckReport:
        """Validate the graphs against the shapes and, where Java is present, the ontology."""
        from propter.kb.check import check  # imports rdflib and pyshacl

        return check(self._snapshot(), consistency)

    def _snapshot(self) -> snapshots.Snapshot:
        """The newest snapshot. Keep it in a variable while its store is in use."""
        return self._open()[0]

    def _open(self) -> tuple[snapshots.Snapshot, str]:
        current = self._current
        if current is None or snapshots.versions(self.path)[-1:] != [current[0].version]:
            base = folder.stored_base(self.path, self._wanted_base)
            snapshot = snapshots.newest(self.path)
            if base is None or snapshot is None:
                raise folder.missing(self.path)
            current = self._current = (snapshot, base)
        return current
