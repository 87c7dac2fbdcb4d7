"""An ingest that also takes annotated files, several of which may make one document."""

import os
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from propter.corpora.bundles import Bundle, bundled
from propter.ingest.batch import Batch
from propter.kb.records import file_name
from propter.text.corpus_formats import corpus_format
from propter.text.sources import Source
from propter.version import VERSION

if TYPE_CHECKING:
    from propter.corpora.loading import Loaded


class CorpusBatch(Batch):
    def _take_all(self, sources: list[Source]) -> None:
        ordinary, bundles = bundled(sources, self._annotated_files())
        super()._take_all(ordinary)
        self.names_by_path: dict[str | None, list[str]] = defaultdict(list)
        for name, record in self.records.items():
            if record.companions:
                self.names_by_path[record.path].append(name)
        for bundle in bundles:
            self._take_bundle(bundle)
            self.files_read += len(bundle.given)
            self._store_finished()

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
