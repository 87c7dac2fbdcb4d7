"""Brings a knowledge base up to date with files: only what is new or changed is analysed.

The calling thread reads and writes, as pdfium is not thread-safe. Other threads annotate.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from propter.collection import Collection
from propter.corpora.bundles import Bundle, bundled
from propter.errors import PropterError
from propter.fingerprints import FileCache, fingerprint
from propter.kb.base import DocumentRecord, Graphs, Writer
from propter.kb.records import NO_MODEL, USUAL, file_name
from propter.neural.shipped import model_name
from propter.settings import Method, Scheme
from propter.text.corpus_formats import corpus_format
from propter.text.document import Document
from propter.text.formats import ReadOptions
from propter.text.layers import Treatment
from propter.text.sources import STANDARD_INPUT, Source, file_source, find_sources
from propter.version import VERSION

if TYPE_CHECKING:
    from propter.annotator import Annotator, Job
    from propter.corpora.loading import Loaded

Verdict = Literal["unchanged", "moved", "due", "name taken"]


@dataclass(frozen=True)
class IngestOptions:
    reading: ReadOptions = field(default_factory=ReadOptions)
    name: str | None = None  # for the one file, or standard input
    replace: bool = False  # lets a different file take a document's name
    method: Method | None = None  # these two stay in force for the knowledge base
    centering: Scheme | None = None
    shipped_patterns: bool = True  # in the graph; of no use where it is never queried
    treatment: Treatment = USUAL
    language: str | None = None  # of annotated files, where they do not say


@dataclass
class IngestSummary:
    """What an ingest has done so far. The lists hold the names of documents."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)  # rows that left their file
    problems: list[str] = field(default_factory=list)  # each names what was left out, and why
    foreign: list[str] = field(default_factory=list)  # stored with their gold layers alone
    words: int = 0  # of the documents added and updated
    files: int = 0
    files_done: int = 0
    other_files: int = 0  # of kinds that are not read, in folders

    @property
    def documents(self) -> int:
        """How many of the files' documents the knowledge base now holds."""
        return len(self.added) + len(self.updated) + len(self.unchanged)

    def __str__(self) -> str:
        counts = {"updated": self.updated, "unchanged": self.unchanged, "removed": self.removed}
        parts = [f"{len(self.added):,} added"]
        parts += [f"{len(names):,} {label}" for label, names in counts.items() if names]
        totals = {
            "Words analysed": self.words,
            "Not in English, so with gold layers alone": len(self.foreign),
            "Left out": len(self.problems),
            "Files of other kinds": self.other_files,
        }
        rest = [f"{label}: {number:,}." for label, number in totals.items() if number]
        return " ".join([f"Documents: {', '.join(parts)}.", *rest])


Progress = Callable[[IngestSummary], object]


def ingest(
    graphs: Graphs,
    paths: Iterable[str | Path],
    options: IngestOptions,
    weights: Path,
    progress: Progress | None = None,
) -> IngestSummary:
    """What has been analysed stays stored after Ctrl-C or an error."""
    found = find_sources(paths)
    sources = found.sources if options.name is None else _renamed(found.sources, options.name)
    summary = IngestSummary(files=len(sources), other_files=found.other_files)
    summary.problems += map(str, found.problems)
    report = progress or (lambda _: None)
    report(summary)
    if sources:
        with graphs.writing() as writer:
            _Batch(graphs, writer, options, weights, summary, report).run(sources)
    return summary


def remove(graphs: Graphs, names: Iterable[str], weights: Path) -> None:
    """Removes documents, with what is derived from them."""
    with graphs.writing() as writer:
        records = _unleased(graphs).records()
        for name in names:
            writer.remove(name)
            del records[name]
        publish_and_prune(graphs, writer, records.values(), model_name(weights))
        FileCache(graphs.index_path).save(records)


class _Batch:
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
        self.stored = _unleased(graphs)
        self.records = self.stored.records()
        self.files = FileCache(graphs.index_path)
        self.real_folder = cache(os.path.realpath)
        self.files_read = 0
        self.companions: dict[str, tuple[str, ...]] = {}  # of the annotated documents at hand
        self.names_by_path: dict[str | None, list[str]] = defaultdict(list)
        for name, record in self.records.items():
            if record.companions:
                self.names_by_path[record.path].append(name)
        self.annotator: Annotator | None = None  # loads the model, so it waits for work

    def run(self, sources: list[Source]) -> None:
        try:
            ordinary, bundles = bundled(sources, self._annotated_files())
            for source in ordinary:
                self._take(source)
                self.files_read += 1
                self._store_finished()
            for bundle in bundles:
                self._take_bundle(bundle)
                self.files_read += len(bundle.given)
                self._store_finished()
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

    def _annotated_files(self) -> Iterator[Source]:
        """Those of earlier ingests, under the names and paths by which their documents go."""
        for path, record in {p: r for r in self.records.values() for p in r.companions}.items():
            name, origin = os.path.basename(path), path
            if path == record.path:
                name, origin = file_name(record), record.origin or path
            yield Source(name, Path(path), origin, corpus_format(path, is_named=True))

    def _take_bundle(self, bundle: Bundle) -> None:
        """Its files are read only if one of them has changed, come or gone."""
        from propter.corpora.loading import load

        options, problems = self.options, len(self.summary.problems)
        states = {path: self.files.state(path, "") for path in sorted(bundle.files)}
        parts = [
            (bundle.files[path].name, state and state.digest) for path, state in states.items()
        ]
        reading = f"{VERSION} {options.reading} {options.language} {parts} {sorted(bundle.given)}"
        key = min(bundle.files, key=lambda path: (not bundle.files[path].corpus, path))
        state = self.files.state(key, reading)
        known = state.fingerprints if state else {}
        paths = {name: self.records[name].path for name in known if name in self.records}
        if known and all(self._verdict(n, known[n], paths.get(n)) == "unchanged" for n in known):
            self.summary.unchanged += known
            return
        loading = load(bundle, options.reading.encoding, options.language)
        self.summary.problems += loading.problems
        known = {}
        for path, group in groupby(loading.documents, key=lambda each: each.paths[0]):
            # While a file of the bundle is malformed, what is stored keeps that file's layers.
            loaded = [e for e in group if not (loading.problems and self._would_lose(e))]
            self.companions = {each.document.name: tuple(each.paths) for each in loaded}
            documents = (each.document for each in loaded)
            known |= self._take_documents(bundle.files[path], path, documents)
        self.companions = {}
        for source in loading.plain:
            if not (loading.problems and self._is_annotated(source.name)):
                self._take(source)
        if len(self.summary.problems) == problems:
            self._remove_merged({path for each in loading.documents for path in each.paths}, known)
            if state and not loading.plain:
                self.files.remember(key, state._replace(fingerprints=known))

    def _is_annotated(self, name: str) -> bool:
        return name in self.records and bool(self.records[name].companions)

    def _would_lose(self, loaded: "Loaded") -> bool:
        record = self.records.get(loaded.document.name)
        return record is not None and not set(record.companions) <= set(loaded.paths)

    def _remove_merged(self, paths: set[str], kept: dict[str, str]) -> None:
        """Annotated documents of these files that are now part of another, or have left them."""
        for name in [name for path in paths for name in self.names_by_path.pop(path, ())]:
            if name not in kept and name in self.records and self.records[name].path in paths:
                self._remove(name)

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


def _renamed(sources: list[Source], name: str) -> list[Source]:
    if len(sources) > 1:
        raise PropterError(f"--name names one file, but {len(sources):,} were given.")
    if not name.strip():
        raise PropterError("--name is empty.")
    name = file_source(name, name).name  # normalised as a file's name is
    return [
        replace(source, name=name, origin=source.origin if source.path else name)
        for source in sources
    ]


def _unleased(graphs: Graphs) -> Graphs:
    """A view of its own: the snapshot that it reads can be deleted once the view is dropped."""
    return Graphs(graphs.path)


def publish_and_prune(
    graphs: Graphs, writer: Writer, records: Iterable[DocumentRecord], model: str
) -> None:
    """The index loses old editions only once no new reader can ask for them."""
    from propter.kb.index import SearchIndex, edition

    writer.compact()
    SearchIndex(graphs.index_path).keep_only(edition(record, model) for record in records)
