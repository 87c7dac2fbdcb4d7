"""The writer's private copy of the newest snapshot, which it publishes as the next."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from propter.kb import folder, prebuilt, snapshots
from propter.kb.rebuild import rebuild
from propter.kb.records import Catalogue
from propter.kb.store import Store

# Each load adds small files, which slow every reader. They are merged past this many.
SPARE_FILES = 80
BYTES_PER_FILE = 8_000_000


class Draft:
    def __init__(self, path: Path) -> None:
        self._path, self._work = path, path / snapshots.WORK
        self._store: Store | None = None
        self._copies = 0  # that were thrown away
        with folder.reporting_write_failure(path):
            shutil.rmtree(self._work, ignore_errors=True)
            self._work.mkdir()
        newest = snapshots.newest(path)
        self.catalogue = newest.catalogue if newest else Catalogue()

    @property
    def store(self) -> Store:
        """Copied on first need: an ingest that changes nothing never opens the store."""
        if self._store is None:
            copy = self._work / f"store-{self._copies}"
            shutil.rmtree(copy, ignore_errors=True)
            with folder.reporting_write_failure(self._path):
                if newest := snapshots.newest(self._path):
                    newest.store.copy_to(copy)
                self._store = Store.writable(copy)
        return self._store

    @contextmanager
    def all_or_nothing(self) -> Iterator[Store]:
        """After an error, all that has not been published is thrown away."""
        try:
            with folder.reporting_write_failure(self._path):
                yield self.store
        except BaseException:
            self._store, self._copies = None, self._copies + 1  # a traceback may keep it open
            raise

    def publish(self, changed: Iterable[str]) -> None:
        """`changed` names the documents that have been put or removed."""
        files = prebuilt.Prebuilt(self._path)
        for name in changed:
            if (
                record := self.catalogue.documents.get(name)
            ) and record.words >= prebuilt.LEAST_WORDS:
                self.catalogue.prebuilt[name] = files.put(rebuild(self.store, record, layers=True))
        folder.raise_format(self._path)
        snapshots.publish(self._path, self.store, self.catalogue)
        snapshots.prune(self._path)
        files.keep_only(self.catalogue.prebuilt.values())

    def compact(self) -> bool:
        """Merges the store's files if they have become many, and tells whether it did."""
        if self._store is None or not self._is_fragmented():
            return False
        with folder.reporting_write_failure(self._path):
            self._store.compact()
        return True

    def close(self) -> None:
        self._store = None
        snapshots.prune(self._path)
        shutil.rmtree(self._work, ignore_errors=True)

    def _is_fragmented(self) -> bool:
        newest = snapshots.newest(self._path)
        sizes = [file.stat().st_size for file in newest.store_path.iterdir()] if newest else []
        return len(sizes) > SPARE_FILES + sum(sizes) / BYTES_PER_FILE
