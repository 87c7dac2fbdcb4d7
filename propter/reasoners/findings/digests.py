"""Keeps what was worked out from each document, beside its entry in the search index."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from propter.kb.index import SearchIndex, unpack
from propter.neural.arrays import Array
from propter.neural.matching import Section

# Whoever takes a document out of the index takes its digests too.
SCHEMA = """
    CREATE TABLE IF NOT EXISTS digests (
        edition TEXT, kind TEXT, snapshot TEXT, basis TEXT, rows TEXT, vectors BLOB,
        PRIMARY KEY (edition, kind)
    );
    CREATE TRIGGER IF NOT EXISTS drop_digests AFTER DELETE ON documents
    BEGIN DELETE FROM digests WHERE edition = old.edition; END;
"""


class Digest(NamedTuple):
    rows: list[Any]  # as JSON holds them
    vectors: Array = np.empty((0, 0), np.float16)  # one a row, if any


class Kept(NamedTuple):
    snapshot: str  # the last one for which the digest is known to hold
    basis: str  # a checksum of what it was made from
    digest: Digest


class Digests(SearchIndex):
    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with super()._transaction() as database:
            database.executescript(SCHEMA)
            yield database

    def sections(self, edition: str) -> list[Section]:
        with self._transaction() as database:
            select = "SELECT arrays FROM sections WHERE edition = ? ORDER BY id"
            return [unpack(row[0]) for row in database.execute(select, [edition])]

    def kept(self, kind: str, editions: list[str]) -> dict[str, Kept]:
        with self._transaction() as database:
            found = database.execute(
                "SELECT edition, snapshot, basis, rows, vectors FROM json_each(?), digests "
                "WHERE edition = value AND kind = ?",
                [json.dumps(editions), kind],
            )
            return {row[0]: Kept(row[1], row[2], _digest(*row[3:])) for row in found}

    def keep(self, kind: str, entries: dict[str, Kept]) -> None:
        """Skips an edition that has left the index meanwhile."""
        with self._transaction() as database:
            database.executemany(
                "INSERT OR REPLACE INTO digests "
                "SELECT edition, ?, ?, ?, ?, ? FROM documents WHERE edition = ?",
                [
                    (kind, snapshot, basis, json.dumps(rows), vectors.tobytes(), edition)
                    for edition, (snapshot, basis, (rows, vectors)) in entries.items()
                ],
            )


def _digest(rows: str, vectors: bytes) -> Digest:
    found = json.loads(rows)
    if not vectors:
        return Digest(found)
    return Digest(found, np.frombuffer(vectors, np.float16).reshape(len(found), -1))
