"""Propter's verbs on one object. The command line only calls these."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING, Self

from propter.errors import PropterError
from propter.ingest import IngestOptions, IngestSummary, Progress, ingest, remove
from propter.kb.base import CheckReport, DocumentRecord, Graphs, QueryResult
from propter.kb.names import one_document, whole_file
from propter.kb.terms import Iri, Value
from propter.neural.shipped import WEIGHTS
from propter.queries import named_queries
from propter.reasoners.replies import Answer, Reply
from propter.settings import Method, Scheme
from propter.text.document import Document
from propter.text.formats import ReadOptions

if TYPE_CHECKING:
    import rdflib

    from propter.enrich import EnrichSummary
    from propter.reasoners.why import Explainer

__all__ = [
    "Answer",
    "IngestSummary",
    "Iri",
    "KnowledgeBase",
    "Reply",
    "named_queries",
    "open",
    "temporary",
]

AnyPath = str | os.PathLike[str]

DEFAULT_FOLDER = ".propter"
FOLDER_VARIABLE = "PROPTER_KB"
# Those of formats that are not written are here too: such a file must not get N-Quads unasked.
EXPORT_EXTENSIONS = {
    ".nq": "nquads",
    ".trig": "trig",
    ".ttl": "turtle",
    ".n3": "turtle",
    ".jsonld": "jsonld",
    ".json": "jsonld",
    ".nt": "ntriples",
    ".rdf": "rdfxml",
    ".owl": "rdfxml",
    ".xml": "rdfxml",
    ".csv": "csv",
    ".tsv": "tsv",
    ".conllu": "conllu",
}


def open(
    path: AnyPath | None = None, *, base: str | None = None, model: AnyPath | None = None
) -> "KnowledgeBase":
    """The knowledge base in the folder `path`, else in $PROPTER_KB, else in `.propter`.

    The first `ingest` creates it, with the base IRI `base`. `model` is a folder of exported
    weights to use in place of the shipped ones.
    """
    folder = path or os.environ.get(FOLDER_VARIABLE) or DEFAULT_FOLDER
    return KnowledgeBase(Path(os.path.expanduser(folder)), base, Path(model or WEIGHTS))


@contextmanager
def temporary(*, model: AnyPath | None = None) -> Iterator["KnowledgeBase"]:
    """A new knowledge base that is deleted when the `with` block ends.

    Its graph lacks the shipped role patterns until `enrich`, as they take a moment to store.
    """
    from tempfile import TemporaryDirectory

    with (
        TemporaryDirectory(prefix="propter-", ignore_cleanup_errors=True) as folder,
        open(folder, model=model) as knowledge_base,
    ):
        knowledge_base._is_temporary = True
        yield knowledge_base


class KnowledgeBase:
    """Made by `propter.open`. Each call sees all that has been ingested, by any process."""

    def __init__(self, path: Path, base: str | None, weights: Path) -> None:
        self.path, self._base, self._weights = path.absolute(), base, weights
        self._is_temporary = False

    def __repr__(self) -> str:
        return f"propter.open({str(self.path)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Lets go of the files that are open. A later call opens them again."""
        vars(self).pop("_explainer", None)
        vars(self).pop("_graphs", None)

    def ingest(
        self,
        *paths: AnyPath | Iterable[AnyPath],
        name: str | None = None,
        replace: bool = False,
        encoding: str | None = None,
        text_field: str | None = None,
        id_field: str | None = None,
        date_field: str | None = None,
        method: Method | None = None,
        centering: Scheme | None = None,
        progress: Progress | None = None,
    ) -> IngestSummary:
        """Analyses and stores what is new or changed in files, folders and globs.

        What cannot be read raises nothing: it is listed in the summary's `problems`. `progress`
        is called often, with the summary so far. A `method` for implicit arguments and a scheme
        of `centering` stay in force for later calls.
        """
        groups = [[each] if isinstance(each, str | os.PathLike) else each for each in paths]
        flat = [os.fspath(path) for group in groups for path in group]
        reading = ReadOptions(encoding, text_field, id_field, date_field)
        options = IngestOptions(reading, name, replace, method, centering, not self._is_temporary)
        return ingest(self._graphs, flat, options, self._weights, progress)

    def enrich(
        self,
        *,
        method: Method | None = None,
        centering: Scheme | None = None,
        progress: Callable[["EnrichSummary"], object] | None = None,
    ) -> "EnrichSummary":
        """Learns role patterns and prototype fillers from the stored documents.

        Then runs again the layers that these, a new model or a changed option affect.
        """
        from propter.enrich import enrich

        return enrich(self._graphs, self._weights, method, centering, progress)

    def why(self, question: str, doc: str | None = None, depth: int = 1) -> Reply:
        """The causes of what the question asks about, and theirs, down to `depth` levels."""
        asked = self._asked(question, doc, depth)
        return self._explainer.why(*asked)

    def effects(self, event: str, doc: str | None = None, depth: int = 1) -> Reply:
        """What the event led to, and what that led to, down to `depth` levels."""
        asked = self._asked(event, doc, depth)
        return self._explainer.effects(*asked)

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

    def docs(self) -> list[DocumentRecord]:
        """The record of each document, in the order of their names."""
        return list(self._graphs.records().values())

    def document(self, name: AnyPath) -> Document:
        """A document with its layers, rebuilt from the graph."""
        return self._graphs.document(self.resolve(name))

    show = document

    def resolve(self, name: AnyPath) -> str:
        """The full name of a document, given that, its file, or a short form that only it has."""
        return one_document(self._graphs.records(), os.fspath(name))

    def remove(self, *names: AnyPath) -> list[str]:
        """Removes the documents, or none if one is unknown. Gives their full names.

        A CSV or JSON Lines file stands for all its rows.
        """
        records = self._graphs.records()
        found = (name for given in names for name in whole_file(records, os.fspath(given)))
        resolved = list(dict.fromkeys(found))
        if resolved:
            remove(self._graphs, resolved, self._weights)
        return resolved

    def export(self, output: AnyPath | IO[bytes], format: str | None = None) -> None:
        """Writes every graph. The format is by default that of the extension, or else N-Quads."""
        suffix = Path(output).suffix.lower() if isinstance(output, str | os.PathLike) else ""
        self._graphs.export(format or EXPORT_EXTENSIONS.get(suffix, "nquads"), output)

    def check(self, consistency: bool = True) -> CheckReport:
        """Validates each document against the shapes and, where Java is present, the ontology."""
        return self._graphs.check(consistency)

    def to_rdflib(self) -> "rdflib.Dataset":
        """A copy in memory, whose default graph is the union of all graphs."""
        return self._graphs.to_rdflib()

    def _asked(self, question: str, doc: str | None, depth: int) -> tuple[str, str | None, int]:
        """Finds what is wrong with a request before the model is loaded."""
        if depth < 1:
            raise PropterError(f"The depth must be at least 1, not {depth}.")
        self._graphs.version()  # raises where there is no knowledge base
        question = question.encode(errors="replace").decode()  # lone surrogates are not text
        return question, None if doc is None else self.resolve(doc), depth

    @cached_property
    def _graphs(self) -> Graphs:
        return Graphs(self.path, self._base)

    @cached_property
    def _explainer(self) -> "Explainer":
        from propter.neural.runtime import shared_runtime
        from propter.reasoners.why import Explainer

        return Explainer(self._graphs, shared_runtime(self._weights))
