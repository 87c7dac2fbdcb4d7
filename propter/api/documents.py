"""The verbs that put documents in, and take them out."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, TYPE_CHECKING

from propter.api.core import AnyPath, Core
from propter.ingest import IngestOptions, IngestSummary, Progress, ingest, remove
from propter.kb.base import DocumentRecord
from propter.kb.names import whole_file
from propter.settings import Method, Scheme
from propter.text.document import Document
from propter.text.formats import ReadOptions

if TYPE_CHECKING:
    from propter.enrich import EnrichSummary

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


class Documents(Core):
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

    def docs(self) -> list[DocumentRecord]:
        """The record of each document, in the order of their names."""
        return list(self._graphs.records().values())

    def document(self, name: AnyPath) -> Document:
        """A document with its layers, rebuilt from the graph."""
        return self._graphs.document(self.resolve(name))

    show = document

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
