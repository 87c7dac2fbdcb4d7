"""Snapshots: the immutable states of a knowledge base. The newest one is its content.

A snapshot appears by one rename, with its store and its catalogue. Its files are hard links, so
it costs little. A reader keeps one alive by a lease, which the system ends with the process.
"""

import os
import shutil
import sys
import weakref
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from propter.kb import folder
from propter.kb.records import Catalogue
from propter.kb.store import Store

if sys.platform != "win32":
    import fcntl

SNAPSHOTS = "snapshots"
WORK = "work"  # the writer's own; whatever a killed writer left here is thrown away
_STORE = "store"
_CATALOGUE = "catalogue.json"


class Snapshot:
    """Stays on disk for as long as this object lives."""

    def __init__(self, kb: Path, version: str) -> None:
        self.version = version
        self.store_path = kb / SNAPSHOTS / version / _STORE
        self._kb = kb
        self._catalogue_path = self.store_path.with_name(_CATALOGUE)
        lease = os.open(self._catalogue_path, os.O_RDONLY)
        weakref.finalize(self, os.close, lease)
        if sys.platform != "win32":
            fcntl.flock(lease, fcntl.LOCK_SH)
        self._catalogue_path.stat()  # it may have been retired just before the lease began

    @cached_property
    def store(self) -> Store:
        with folder.reporting_damage(self._kb):
            return Store.read_only(self.store_path)

    @cached_property
    def catalogue(self) -> Catalogue:
        with folder.reporting_damage(self._kb):
            return Catalogue.from_json(self._catalogue_path.read_text(encoding="utf-8"))


def versions(kb: Path) -> list[str]:
    """The names of the snapshots, oldest first."""
    try:
        return sorted(name for name in os.listdir(kb / SNAPSHOTS) if name[0].isdigit())
    except (FileNotFoundError, NotADirectoryError):
        return []


def newest(kb: Path) -> Snapshot | None:
    with folder.reporting_damage(kb):
        while published := versions(kb):
            try:
                return Snapshot(kb, published[-1])
            except FileNotFoundError:
                if versions(kb) == published:  # else a writer has just replaced it
                    raise
    return None


def publish(kb: Path, store: Store, catalogue: Catalogue) -> None:
    draft = kb / WORK / "draft"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    store.copy_to(draft / _STORE)
    folder.write_durably(draft / _CATALOGUE, catalogue.to_json())
    published = versions(kb)
    number = int(published[-1].partition("-")[0]) + 1 if published else 1
    (kb / SNAPSHOTS).mkdir(exist_ok=True)
    # The random part tells apart two knowledge bases made one after the other in one folder.
    draft.rename(kb / SNAPSHOTS / f"{number:010}-{os.urandom(4).hex()}")


def prune(kb: Path) -> None:
    """Delete the old snapshots that no reader uses."""
    for version in versions(kb)[:-1]:
        snapshot, retired = kb / SNAPSHOTS / version, kb / WORK / version
        with suppress(OSError):  # in use; a later writer tries again
            if sys.platform == "win32":
                snapshot.rename(retired)  # fails while a reader has a file in it open
            else:
                with (snapshot / _CATALOGUE).open("r+b") as lease:
                    fcntl.flock(lease, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    snapshot.rename(retired)
            shutil.rmtree(retired)
