"""Tells whether a document has changed, and whether a file needs to be read to know that."""

import hashlib
import json
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from propter.kb.records import DocumentRecord
from propter.text.document import Document

# A file written this recently could change again within one tick of its file system's clock.
SETTLED_SECONDS = 2


def fingerprint(document: Document) -> str:
    """A digest of all that a reader gives and the graph stores, but for the name."""
    content: list[object] = [
        document.text,
        document.blocks,
        document.title,
        document.date,
        document.metadata,
        document.lines,
        document.pages,
    ]
    if document.sources:  # it is annotated
        layers = {
            key: value for key, value in vars(document).items() if key not in ("name", "origin")
        }
        content = [repr(layers)]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:32]


class FileState(NamedTuple):
    stamp: str  # its size and times; empty where they cannot be trusted
    digest: str  # of its bytes
    reading: str  # all else that decides what is read from it: its name, the options ...
    fingerprints: dict[str, str]  # of its documents, by name; empty until it has been read


class FileCache:
    """What each file gave when it was last read. Losing it only costs reading them again."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / "files.json"
        self._saved: dict[str, FileState] = {}
        with suppress(OSError, ValueError, TypeError, AttributeError):
            rows = json.loads(self._file.read_bytes())
            self._saved = {path: FileState(*row) for path, row in rows.items()}
        self._states = dict(self._saved)

    def state(self, path: str, reading: str) -> FileState | None:
        """The file as it is now, with its fingerprints if they still hold. None if unreadable."""
        known = self._states.get(path)
        try:
            if not os.path.isfile(path):  # a pipe can be read only once
                return None
            stamp = _stamp(os.stat(path))
            digest = known.digest if known and stamp and stamp == known.stamp else _digest(path)
        except OSError:
            return None
        if known and (known.digest, known.reading) == (digest, reading):
            return FileState(stamp, digest, reading, known.fingerprints)
        return FileState(stamp, digest, reading, {})

    def remember(self, path: str, state: FileState) -> None:
        self._states[path] = state

    def save(self, records: Mapping[str, DocumentRecord]) -> None:
        """Keeps only the files whose documents are all stored."""
        kept = {
            path: state
            for path, state in self._states.items()
            if all(name in records for name in state.fingerprints)
        }
        if kept != self._saved:
            with suppress(OSError):
                self._file.parent.mkdir(exist_ok=True)
                self._file.write_text(json.dumps(kept), "ascii")


def _stamp(status: os.stat_result) -> str:
    if abs(time.time() - status.st_ctime) < SETTLED_SECONDS:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def _digest(path: str) -> str:
    with open(path, "rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:32]
