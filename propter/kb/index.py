"""The search index: each document's sections, found by their words. The graph can rebuild it."""

import io
import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from propter.errors import PropterError
from propter.kb.records import DocumentRecord
from propter.neural.matching import Section
from propter.text.document import Document

SCHEMA = """
    PRAGMA auto_vacuum = FULL;
    CREATE TABLE IF NOT EXISTS documents (edition TEXT PRIMARY KEY);
    CREATE TABLE IF NOT EXISTS sections (id INTEGER PRIMARY KEY, edition TEXT, arrays BLOB);
    CREATE INDEX IF NOT EXISTS by_edition ON sections (edition);
    CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (text, tokenize = 'porter unicode61');
"""
BUSY_SECONDS = 30
FEW_EDITIONS = 4


def edition(record: DocumentRecord, model: str) -> str:
    """Names one state of a document. An old and a new one stand side by side during an ingest."""
    return json.dumps([record.name, record.fingerprint, model])


class SearchIndex:
    def __init__(self, folder: Path) -> None:
        self.file = folder / "sections.sqlite"

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            self.file.parent.mkdir(exist_ok=True)
            with closing(sqlite3.connect(self.file, BUSY_SECONDS)) as database, database:
                if not database.execute(
                    "SELECT 1 FROM sqlite_master WHERE name='words'"
                ).fetchone():
                    database.executescript(SCHEMA)
                database.execute("PRAGMA secure_delete = ON")
                yield database
        except (OSError, sqlite3.Error) as error:
            raise PropterError(
                f"Cannot use the search index: {error}. If it is damaged, delete "
                f"{self.file.parent}: the next question rebuilds it."
            ) from error

    def editions(self) -> set[str]:
        with self._transaction() as database:
            return {row[0] for row in database.execute("SELECT edition FROM documents")}

    def put(self, edition: str, document: Document, sections: list[Section]) -> None:
        with self._transaction() as database:
            delete(database, edition)
            database.execute("INSERT INTO documents VALUES (?)", [edition])
            for section in sections:
                row = database.execute(
                    "INSERT INTO sections VALUES (NULL, ?, ?)", [edition, pack(section)]
                )
                text = document.text[section.spans[0, 0] : section.spans[-1, 1]]
                database.execute(
                    "INSERT INTO words (rowid, text) VALUES (?, ?)",
                    [row.lastrowid, f"{document.title or ''} {text}"],
                )

    def keep_only(self, editions: Iterable[str]) -> None:
        if unwanted := self.editions() - set(editions):
            with self._transaction() as database:
                for each in unwanted:
                    delete(database, each)
                database.execute("INSERT INTO words (words) VALUES ('optimize')")  # drops the terms

    def search(
        self, question: str, editions: set[str], count: int, skipped: int = 0
    ) -> list[tuple[str, Section]]:
        """So many sections of these editions, but for the first `skipped`: the best by BM25.

        Of a few editions, sections with no word of the question come last; of many, never.
        """
        with self._transaction() as database:
            own = []
            if len(editions) <= FEW_EDITIONS:
                own = database.execute(
                    "SELECT sections.id, edition FROM json_each(?), sections WHERE edition = value",
                    [json.dumps(sorted(editions))],
                ).fetchall()
            is_all = not skipped and 0 < len(own) <= count
            best = [] if is_all else best_sections(database, question, editions, count)
            found = list(dict.fromkeys(best + own))[skipped:count]
            select = "SELECT arrays FROM sections WHERE id = ?"
            return [
                (edition, unpack(row[0]))
                for key, edition in found
                for row in database.execute(select, [key])
            ]


def best_sections(
    database: sqlite3.Connection, question: str, editions: set[str], count: int
) -> list[tuple[int, str]]:
    terms = " OR ".join(f'"{word}"' for word in sorted(set(re.findall(r"\w+", question.lower()))))
    ranked = database.execute(
        "SELECT id, edition FROM words JOIN sections ON id = words.rowid "
        "WHERE words MATCH ? ORDER BY rank",
        [terms or '""'],
    )
    wanted = (row for row in ranked if row[1] in editions)
    return [row for row, _ in zip(wanted, range(count), strict=False)]


def delete(database: sqlite3.Connection, edition: str) -> None:
    own = "SELECT id FROM sections WHERE edition = ?"
    database.execute(f"DELETE FROM words WHERE rowid IN ({own})", [edition])
    database.execute("DELETE FROM sections WHERE edition = ?", [edition])
    database.execute("DELETE FROM documents WHERE edition = ?", [edition])


def pack(section: Section) -> bytes:
    stream = io.BytesIO()
    for array in section:
        np.save(stream, array)
    return stream.getvalue()


def unpack(blob: bytes) -> Section:
    stream = io.BytesIO(blob)
    return Section(*(np.load(stream) for _ in Section._fields))
