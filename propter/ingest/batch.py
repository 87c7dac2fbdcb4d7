"""One ingest: which documents are due, and their way through the model into the store."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from propter.collection import Collection
from propter.fingerprints import FileCache, fingerprint
from propter.ingest.options import IngestOptions, IngestSummary, Progress
from propter.kb.base import DocumentRecord, Graphs, Writer
from propter.kb.records import NO_MODEL, USUAL
from propter.text.document import Document
from propter.text.layers import Treatment
from propter.text.sources import STANDARD_INPUT, Source
from propter.version import VERSION

if TYPE_CHECKING:
    from propter.annotator import Annotator, Job

Verdict = Literal["unchanged", "moved", "due", "name taken"]


class Batch:
    def __init__(
        self,
        graphs: Graphs,
        writer: Writer,
        options: IngestOptions,
        weights: Path,
        summary: IngestSummary,
        progress: Progress,
    ) -> None:
        self.graphs, self.writer, self.options = graphs, writer, options
        self.weights, self.summary, self.progress = weights, summary, progress
        self.collection = collection = Collection(graphs.path, weights)
        collection.choose(collection.settings.changed(options.method, options.centering))
        self.model, self.analysis = collection.model, collection.analysis
        self.stored = unleased(graphs)
        self.records = self.stored.records()
        self.files = FileCache(graphs.index_path)
        self.real_folder = cache(os.path.realpath)
        self.files_read = 0
        self.companions: dict[str, tuple[str, ...]] = {}  # of the annotated documents at hand
        self.annotator: Annotator | None = None  # loads the model, so it waits for work

    def run(self, sources: list[Source]) -> None:
        try:
            self._take_all(sources)
            self._store_finished(all_of_them=True)
        finally:
            del self.stored  # lets the writer delete the old snapshot
            if self.annotator:
                self.annotator.close()
            self.files.save(self.records)
        if self.summary.added or self.summary.updated or self.summary.removed:
            if self.options.shipped_patterns and not self.options.treatment.gold_only:
                self.collection.put_shipped_patterns(self.writer)
            publish_and_prune(self.graphs, self.writer, self.records.values(), self.model)

    def _take_all(self, sources: list[Source]) -> None:
        for source in sources:
            self._take(source)
            self.files_read += 1
            self._store_finished()

    def _take(self, source: Source) -> None:
        if source.path is None:
            documents = self._read(source) if self.options.name else self._read_unnamed()
            self._take_documents(source, None, documents)
            return
        folder, last = os.path.split(source.path)
        path = os.path.join(self.real_folder(folder), last)
        state = self.files.state(path, f"{VERSION} {source.name} {self.options.reading}")
        known = state.fingerprints if state else {}
        problems = len(self.summary.problems)
        if known and all(self._verdict(*each, path) == "unchanged" for each in known.items()):
            self.summary.unchanged += known
        else:
            known = self._take_documents(source, path, self._read(source))
        if state and len(self.summary.problems) == problems:  # else it is reported every time
            self.files.remember(path, state._replace(fingerprints=known))

    def _remove(self, name: str) -> None:
        self.writer.remove(name)
        del self.records[name]
        self.summary.removed.append(name)

    def _treatment(self, name: str) -> Treatment:
        earlier = self.records[name].treatment if name in self.records else USUAL
        wanted = self.options.treatment.after(earlier)
        return wanted._replace(tokens=True) if name in self.companions else wanted

    def _read(self, source: Source) -> Iterator[Document]:
        from propter.text.read import read_source

        try:
            for result in read_source(source, self.options.reading):
                if isinstance(result, Document):
                    yield result
                else:
                    self.summary.problems.append(str(result))
        except Exception as error:  # one odd file must not end a long batch
            self.summary.problems.append(f"{source.origin}: could not be read ({error!r})")

    def _read_unnamed(self) -> Iterator[Document]:
        """Standard input, as `stdin`, `stdin-2` ... What was piped in before keeps its name."""
        first = STANDARD_INPUT.name
        taken = {name.partition("/")[0] for name in self.records}
        names = (f"{first}-{number}" if number > 1 else first for number in count(1))
        free = next(name for name in names if name not in taken)
        earlier = {
            (name.partition("/")[2], record.fingerprint): name
            for name, record in self.records.items()
            if record.path is None and name.startswith(first)
        }
        for document in self._read(Source(free, None, free)):
            row = document.name.partition("/")[2]
            document.name = earlier.get((row, fingerprint(document)), document.name)
            yield document

    def _take_documents(
        self, source: Source, path: str | None, documents: Iterable[Document]
    ) -> dict[str, str]:
        """Gives the fingerprint of each document, by name."""
        fingerprints, refused, own_paths = {}, [], {path}
        for document in documents:
            name = document.name
            fingerprints[name] = fingerprint(document)
            verdict = self._verdict(name, fingerprints[name], path)
            if verdict in ("moved", "due") and name in self.records:
                own_paths.add(self.records[name].path)
            match verdict:
                case "name taken":
                    refused.append(name)
                case "due":
                    self._submit(document, path, fingerprints[name])
                case "moved":
                    self._move(name, path, source.origin)
            if verdict in ("moved", "unchanged"):
                self.summary.unchanged.append(name)
            self._store_finished()
        has_rows = fingerprints and source.name not in fingerprints
        supersedes = path is not None or (self.options.name and self.options.replace)
        if refused:
            self.summary.problems.append(self._refusal(source, refused))
        elif has_rows and supersedes:
            self._remove_rows(source, own_paths, kept=fingerprints)
        return fingerprints

    def _verdict(self, name: str, fingerprint: str, path: str | None) -> Verdict:
        record = self.records.get(name)
        if record is None:
            return "due"
        if record.fingerprint != fingerprint:
            is_same_file = path is not None and path == record.path
            return "due" if is_same_file or self.options.replace else "name taken"
        if record.model not in (self.analysis, NO_MODEL) or record.treatment != self._treatment(
            name
        ):
            return "due"
        if path is None or path == record.path:
            return "unchanged"
        is_copy = record.path is not None and os.path.exists(record.path)
        if is_copy and not self.options.replace:
            return "unchanged"
        return "due" if record.companions else "moved"  # all its files have new paths

    def _refusal(self, source: Source, names: list[str]) -> str:
        holder = self.records[names[0]].path or "standard input"
        others = f" (and {len(names) - 1:,} more)" if len(names) > 1 else ""
        return (
            f"{source.origin}: the name {names[0]!r}{others} belongs to a different document, "
            f"from {holder}; give another with --name, or overwrite it with --replace"
        )

    def _move(self, name: str, path: str | None, origin: str) -> None:
        document = replace(self.stored.document(name), origin=origin)
        self.records[name] = self.writer.put(document, replace(self.records[name], path=path))

    def _remove_rows(self, source: Source, paths: set[str | None], kept: dict[str, str]) -> None:
        prefix = f"{source.name}/"
        for name in [name for name in self.records if name.startswith(prefix)]:
            if name not in kept and self.records[name].path in paths:
                self._remove(name)

    def _submit(self, document: Document, path: str | None, fingerprint: str) -> None:
        record = DocumentRecord(
            document.name,
            path=path,
            fingerprint=fingerprint,
            model=self.analysis,
            companions=self.companions.get(document.name, ()),
            treatment=self._treatment(document.name),
        )
        if document.language or record.treatment.gold_only:
            self.summary.foreign += [document.name] * bool(document.language)
            self._put(document, replace(record, model=NO_MODEL))
            return
        from propter.annotator import Annotator

        self.annotator = self.annotator or Annotator(
            self.weights, self.collection.settings, self.collection.knowledge()
        )
        self.annotator.submit(document, record)

    def _store_finished(self, all_of_them: bool = False) -> None:
        for job in self.annotator.finished(all_of_them) if self.annotator else ():
            self._store(job)
            self._report()
        self._report()

    def _store(self, job: "Job") -> None:
        from propter.kb.index import SearchIndex

        if job.indexed(SearchIndex(self.graphs.index_path), self.model, self.summary.problems):
            self._put(job.document, job.record)

    def _put(self, document: Document, record: DocumentRecord) -> None:
        name = document.name
        changes = self.summary.updated if name in self.records else self.summary.added
        self.records[name] = self.writer.put(document, record)
        changes.append(name)
        self.summary.words += self.records[name].words

    def _report(self) -> None:
        waiting = {job.record.path for job in self.annotator.jobs} if self.annotator else set()
        self.summary.files_done = max(self.summary.files_done, self.files_read - len(waiting))
        self.progress(self.summary)


def unleased(graphs: Graphs) -> Graphs:
    """A view of its own: the snapshot that it reads can be deleted once the view is dropped."""
    return Graphs(graphs.path)


def publish_and_prune(
    graphs: Graphs, writer: Writer, records: Iterable[DocumentRecord], model: str
) -> None:
    """The index loses old editions only once no new reader can ask for them."""
    from propter.kb.index import SearchIndex, edition

    writer.compact()
    SearchIndex(graphs.index_path).keep_only(edition(record, model) for record in records)
