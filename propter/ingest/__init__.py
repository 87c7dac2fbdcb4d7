"""Brings a knowledge base up to date with files: only what is new or changed is analysed.

The calling thread reads and writes, as pdfium is not thread-safe. Other threads annotate.
"""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from propter.errors import PropterError
from propter.fingerprints import FileCache
from propter.ingest.batch import publish_and_prune, unleased
from propter.ingest.corpora import CorpusBatch
from propter.ingest.options import IngestOptions, IngestSummary, Progress
from propter.kb.base import Graphs
from propter.neural.shipped import model_name
from propter.text.sources import Source, file_source, find_sources

__all__ = ["IngestOptions", "IngestSummary", "Progress", "ingest", "publish_and_prune", "remove"]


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
            CorpusBatch(graphs, writer, options, weights, summary, report).run(sources)
        summary.problems += writer.problems
    return summary


def remove(graphs: Graphs, names: Iterable[str], weights: Path) -> None:
    """Removes documents, with what is derived from them."""
    with graphs.writing() as writer:
        records = unleased(graphs).records()
        for name in names:
            writer.remove(name)
            del records[name]
        publish_and_prune(graphs, writer, records.values(), model_name(weights))
        FileCache(graphs.index_path).save(records)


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
