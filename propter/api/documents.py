"""The verbs that put documents in, and take them out."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, TYPE_CHECKING

from propter.api.core import AnyPath, Core
from propter.errors import PropterError
from propter.ingest import IngestOptions, IngestSummary, Progress, ingest, remove
from propter.kb.base import EXPORT_FORMATS, DocumentRecord
from propter.kb.names import whole_file
from propter.settings import Method, Scheme
from propter.text.document import Document, Layer
from propter.text.formats import ReadOptions
from propter.text.layers import Treatment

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
    ".graphml": "graphml",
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
        gold_only: bool = False,
        predict: Layer | Iterable[Layer] = (),
        tokens: bool = False,
        language: str | None = None,
        progress: Progress | None = None,
    ) -> IngestSummary:
        """Analyses and stores what is new or changed in files, folders and globs.

        What cannot be read raises nothing: it is listed in the summary's `problems`. `progress`
        is called often, with the summary so far. A `method` for implicit arguments and a scheme
        of `centering` stay in force for later calls.

        Annotated files keep their gold layers, and the model fills the others unless `gold_only`.
        It also predicts the gold layers in `predict`. `tokens` stores the words of plain text.
        """
        groups = [[each] if isinstance(each, str | os.PathLike) else each for each in paths]
        flat = [os.fspath(path) for group in groups for path in group]
        reading = ReadOptions(encoding, text_field, id_field, date_field)
        layers = (predict,) if isinstance(predict, str) else tuple(predict)
        treatment = Treatment(gold_only, tokens, layers).checked()
        options = IngestOptions(
            reading, name, replace, method, centering, not self._is_temporary, treatment, language
        )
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

    def export(
        self, output: AnyPath | IO[bytes], format: str | None = None, *, predictions: bool = False
    ) -> None:
        """The format is by default that of the extension, or else N-Quads.

        RDF formats and `graphml` go into one file. For `conllu`, `brat`, `rs3` and `nif`, `output`
        is a folder with a file a document; `conllu` also goes into a stream or a `.conllu` file.
        `predictions` adds the model's layers to a corpus's own, and to the syntax of plain text.
        """
        from propter.kb.exports import EXTENSIONS, Exporter

        path = Path(output) if isinstance(output, str | os.PathLike) else None
        suffix = path.suffix.lower() if path else ""
        format = format or EXPORT_EXTENSIONS.get(suffix, "nquads")
        if format in EXPORT_FORMATS:
            return self._graphs.export(format, output)
        if format == "graphml":
            from propter.kb.causal_graph import graphml

            return self._write(output, [graphml(self._graphs)])
        if format not in EXTENSIONS:
            choices = ", ".join([*EXPORT_FORMATS, *EXTENSIONS, "graphml"])
            raise PropterError(f"Cannot export as {format!r}. Choose one of: {choices}.")
        exporter = Exporter(self._graphs, format, predictions, self._parse)
        if format == "conllu" and (not path or (suffix == ".conllu" and not path.is_dir())):
            texts = (text for names in exporter.file_groups() for text in exporter.conllu(names))
            return self._write(output, (text.encode() for text in texts))
        if not path:
            raise PropterError(
                f"{format} has a file for each document: name a folder with --output."
            )
        return exporter.to_folder(path)

    def _write(self, output: AnyPath | IO[bytes], chunks: Iterable[bytes]) -> None:
        if not isinstance(output, str | os.PathLike):
            return output.writelines(chunks)
        if any(os.path.realpath(output) in each.companions for each in self.docs()):
            raise PropterError(f"{output} is a file that was ingested. Export to another.")
        try:
            with open(output, "wb") as stream:
                return stream.writelines(chunks)
        except OSError as error:
            raise PropterError(f"Cannot write {output}: {error.strerror or error}.") from error

    def _parse(self, document: Document) -> None:
        from propter.neural.analysis import add_syntax

        add_syntax(document, self._runtime)
