"""The services' complete replies, kept so that nothing is asked twice and a run can resume."""

import json
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from propter.errors import PropterError

FILE_NAME = "link-cache.sqlite"
KEPT_SECONDS = 30 * 24 * 3600


class Cache:
    def __init__(self, folder: Path, refresh: bool = False) -> None:
        """With `refresh`, no reply of an earlier run is used."""
        self._path = folder / FILE_NAME
        self._oldest = time.time() - (0 if refresh else KEPT_SECONDS)
        with self._database() as database:
            database.execute(
                "CREATE TABLE IF NOT EXISTS replies (url, question, reply, time,"
                " PRIMARY KEY (url, question))"
            )
            database.execute("CREATE TABLE IF NOT EXISTS pauses (url PRIMARY KEY, until)")
            database.execute("PRAGMA secure_delete = ON")
            database.execute("DELETE FROM replies WHERE time < ?", [time.time() - KEPT_SECONDS])

    def get(self, url: str, questions: list[str]) -> dict[str, Any]:
        select = "SELECT reply FROM replies WHERE url = ? AND question = ? AND time >= ?"
        with self._database() as database:
            return {
                question: json.loads(reply)
                for question in questions
                for (reply,) in database.execute(select, (url, question, self._oldest))
            }

    def put(self, url: str, replies: Mapping[str, object]) -> None:
        rows = [(url, key, json.dumps(reply), time.time()) for key, reply in replies.items()]
        with self._database() as database:
            database.executemany("REPLACE INTO replies VALUES (?, ?, ?, ?)", rows)

    def pause(self, url: str, seconds: float) -> None:
        """Notes a service's wish to be left alone, which also binds the next run."""
        with self._database() as database:
            database.execute("REPLACE INTO pauses VALUES (?, ?)", (url, time.time() + seconds))

    def pause_left(self, url: str) -> float:
        with self._database() as database:
            row = database.execute("SELECT until FROM pauses WHERE url = ?", (url,)).fetchone()
        return max(float(row[0]) - time.time(), 0) if row else 0

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path)) as database, database:
                yield database
        except sqlite3.Error as error:
            raise PropterError(
                f"Cannot use the cache {self._path}: {error}. It is safe to delete."
            ) from error
