"""Learns from a knowledge base's own documents, and brings what depends on that up to date."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from propter.annotator import Annotator
from propter.collection import Collection
from propter.ingest import publish_and_prune
from propter.kb.base import DocumentRecord, Graphs, Writer
from propter.kb.index import SearchIndex, edition
from propter.kb.records import NO_MODEL
from propter.neural.analysis import index_sections
from propter.neural.matching import Section
from propter.neural.runtime import shared_runtime
from propter.pipeline import implicit_source
from propter.reasoners.implicit.experience import Experience
from propter.reasoners.implicit.knowledge import Knowledge, shipped_knowledge
from propter.settings import Method, Scheme
from propter.text.document import Document
from propter.text.layers import OUR_SOURCES, drop_layers, is_gold

ALL_SECTIONS = 2**31


@dataclass
class EnrichSummary:
    """What `enrich` has done so far. The lists hold the names of documents."""

    documents: int = 0
    reanalysed: list[str] = field(default_factory=list)  # for a new model or version
    updated: list[str] = field(default_factory=list)  # only in implicit arguments and centering
    patterns: int = 0  # of overt roles, in the collection
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        counts = {"Analysed again": self.reanalysed, "Left as they were": self.problems}
        parts = [f"Documents: {self.documents:,}.", f"Role patterns: {self.patterns:,}."]
        parts += [f"{label}: {len(names):,}." for label, names in counts.items() if names]
        return " ".join([*parts, f"Resolved again: {len(self.updated):,}."])


Progress = Callable[[EnrichSummary], object]


def enrich(
    graphs: Graphs,
    weights: Path,
    method: Method | None = None,
    centering: Scheme | None = None,
    progress: Progress | None = None,
) -> EnrichSummary:
    """After Ctrl-C, the next call goes on from there."""
    graphs.version()  # raises where there is no knowledge base
    with graphs.writing() as writer:
        collection = Collection(graphs.path, weights)
        collection.choose(collection.settings.changed(method, centering))
        enrichment = _Enrichment(Graphs(graphs.path), writer, collection, progress)
        enrichment.run()
    enrichment.summary.problems += writer.problems
    return enrichment.summary


class _Enrichment:
    def __init__(
        self, stored: Graphs, writer: Writer, collection: Collection, progress: Progress | None
    ) -> None:
        self.stored, self.writer, self.collection = stored, writer, collection
        self.progress = progress or (lambda _: None)
        self.runtime = shared_runtime(collection.weights)
        self.index = SearchIndex(stored.index_path)
        self.records = stored.records()
        self.summary = EnrichSummary(len(self.records))

    def run(self) -> None:
        collection, summary = self.collection, self.summary
        outdated = (
            _without_our_layers(self.stored.document(name))
            for name, record in self.records.items()
            if not self._is_current(record) and record.model != NO_MODEL
        )
        self._annotate(outdated, shipped_knowledge(collection.weights), summary.reanalysed)
        publish_and_prune(self.stored, self.writer, self.records.values(), collection.model)
        current = [name for name, record in self.records.items() if self._is_current(record)]
        knowledge = self._learn(current)
        documents = map(self.stored.document, current)
        due = (document for document in documents if self._drop_stale_layers(document, knowledge))
        self._annotate(due, knowledge, summary.updated)

    def _is_current(self, record: DocumentRecord) -> bool:
        return f"{record.model} ".startswith(f"{self.collection.release} ")

    def _learn(self, names: list[str]) -> Knowledge:
        collection, inventory = self.collection, self.runtime.inventory
        states = [edition(self.records[name], collection.release) for name in names]
        wanted = hashlib.sha256("".join(states).encode()).hexdigest()[:10]
        if collection.edition != wanted:
            experience = Experience(collection.model)
            for document in map(self.stored.document, names):
                experience.learn(document, self._sections(document), inventory)
                self.progress(self.summary)
            collection.remember(experience, wanted)
        knowledge = collection.knowledge()
        rows = knowledge.patterns.rows(collection.experience().patterns, inventory)
        self.summary.patterns = len(rows)
        if self.writer.patterns_checksum("collection") != wanted:
            self.writer.put_patterns("collection", rows, wanted)
        collection.put_shipped_patterns(self.writer)
        return knowledge

    def _sections(self, document: Document) -> list[Section]:
        """From the search index, so that learning does not need the encoder."""
        wanted = edition(self.records[document.name], self.collection.model)
        sections = [section for _, section in self.index.search("", {wanted}, ALL_SECTIONS)]
        sections.sort(key=lambda section: section.spans[0, 0])
        return sections or index_sections(document, self.runtime)

    def _drop_stale_layers(self, document: Document, knowledge: Knowledge) -> bool:
        """Tells whether there were any."""
        settings, sources = self.collection.settings, document.sources
        centering, implicit = sources.get("centering", ""), sources.get("implicit", "")
        if centering.startswith(OUR_SOURCES) and not centering.endswith(settings.centering):
            del sources["centering"]
        is_stale = implicit != implicit_source(self.collection.model, settings.method, knowledge)
        if implicit.startswith(OUR_SOURCES) and (is_stale or "centering" not in sources):
            del sources["implicit"]
        return "centering" not in sources or "implicit" not in sources

    def _annotate(
        self, documents: Iterable[Document], knowledge: Knowledge, done: list[str]
    ) -> None:
        annotator = Annotator(self.collection.weights, self.collection.settings, knowledge)

        def store_finished(all_of_them: bool = False) -> None:
            for job in annotator.finished(all_of_them):
                if job.indexed(self.index, self.collection.model, self.summary.problems):
                    self.records[job.record.name] = self.writer.put(job.document, job.record)
                    done.append(job.record.name)
                self.progress(self.summary)

        try:
            for document in documents:
                record = replace(self.records[document.name], model=self.collection.analysis)
                annotator.submit(document, record)
                store_finished()
            store_finished(all_of_them=True)
        finally:
            annotator.close()


def _without_our_layers(document: Document) -> Document:
    drop_layers(document, [layer for layer in document.sources if not is_gold(document, layer)])
    return document
