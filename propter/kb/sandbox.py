"""Runs users' queries in processes of their own: the store cannot interrupt one."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple, cast

from propter.kb import errors
from propter.kb.errors import QueryError, QueryTimeout, QueryTooLarge
from propter.kb.results import QueryResult
from propter.kb.store import Form
from propter.kb.terms import Iri, Value, term

MEGABYTE = 2**20
_LONGEST_TIMEOUT = 1_000_000  # seconds; more overflows the system's timers
_WATCH_SECONDS = 0.02


@dataclass(frozen=True)
class Limits:
    """What one query may take. None is no limit."""

    seconds: float | None = 30
    memory: int | None = None  # megabytes, of the query's whole process
    result: int | None = None  # megabytes
    allow_network: bool = False

    def __post_init__(self) -> None:
        if self.seconds is not None and not self.seconds > 0:
            raise QueryError(f"The time limit must be above 0 seconds, not {self.seconds:g}.")


class Query(NamedTuple):
    """`sparql` is only ever SPARQL, and never the name of a file."""

    sparql: str
    parameters: Mapping[str, Value] = {}
    default_graphs: Sequence[str] = ()  # either of these two replaces the query's FROM clauses
    named_graphs: Sequence[str] = ()
    formats: Mapping[Form, str] = {}  # by default W3C JSON, and N-Triples for a graph


class Written(NamedTuple):
    form: Form
    data: bytes


def run_query(
    store: Path,
    sparql: str,
    parameters: Mapping[str, Value],
    timeout: float | None,
    allow_network: bool,
) -> QueryResult:
    with closing(QueryPool(Limits(timeout, allow_network=allow_network))) as pool:
        return QueryResult(*pool.run(store, Query(sparql, parameters)))


class QueryPool:
    """Keeps workers between queries, as starting one takes far longer than a small query.

    Safe to share between threads: there are as many workers as queries have run at once.
    """

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()

    def run(self, store: Path, query: Query, abandoned: threading.Event | None = None) -> Written:
        """Setting `abandoned` ends the query."""
        limits = self.limits
        request = {
            "store": str(store),
            "sparql": query.sparql,
            "bindings": {name.lstrip("?$"): term(each) for name, each in query.parameters.items()},
            "dataset": [f"FROM {term(Iri(graph))}" for graph in query.default_graphs]
            + [f"FROM NAMED {term(Iri(graph))}" for graph in query.named_graphs],
            "allow_network": limits.allow_network,
            "formats": dict(query.formats),
            "timeout": limits.seconds and min(limits.seconds, _LONGEST_TIMEOUT),
            "most_bytes": limits.result and limits.result * MEGABYTE,
        }
        self._busy.add(worker := self._take())
        try:
            header, data = worker.ask(request, limits, abandoned or threading.Event())
        except BaseException:
            worker.kill()
            raise
        finally:
            self._busy.discard(worker)
        if limits.memory and worker.megabytes() > limits.memory / 2:
            worker.kill()  # what it has not given back would count against the next query
        else:
            self._idle.append(worker)
        if "error" in header:
            raise getattr(errors, header["type"])(header["error"])
        return Written(header["form"], data)

    def close(self) -> None:
        for worker in self._busy.copy():
            worker.process.kill()  # the thread that waits for it clears up
            worker.process.wait()
        while self._idle:
            self._idle.pop().kill()

    def _take(self) -> "_Worker":
        with suppress(IndexError):
            while (worker := self._idle.pop()).process.poll() is not None:
                worker.kill()
            return worker
        return _Worker()


class _Worker:
    def __init__(self) -> None:
        self._log = TemporaryFile()  # noqa: SIM115 (`kill` closes it)
        # Not multiprocessing, which would run the user's script again. The worker imports from
        # the folders that this process does, and not from the working directory.
        folders = [*filter(os.path.isabs, sys.path), str(Path(__file__).parents[2])]
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "propter.kb.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(folders)},
        )
        self._input = cast(IO[bytes], self.process.stdin)
        self._output = cast(IO[bytes], self.process.stdout)

    def ask(
        self, request: Mapping[str, object], limits: Limits, abandoned: threading.Event
    ) -> tuple[dict[str, Any], bytes]:
        replies: SimpleQueue[tuple[dict[str, Any], bytes] | None] = SimpleQueue()
        threading.Thread(target=lambda: replies.put(self._exchange(request)), daemon=True).start()
        started = time.monotonic()
        while not abandoned.is_set():
            with suppress(Empty):
                if reply := replies.get(timeout=_WATCH_SECONDS):
                    return reply
                raise self._crash()
            if limits.seconds and time.monotonic() - started > limits.seconds:
                raise QueryTimeout(
                    f"The query was stopped after {limits.seconds:g} s. "
                    "Narrow it, or raise --timeout."
                )
            if limits.memory and self.megabytes() > limits.memory:
                raise QueryTooLarge(
                    f"The query was stopped at {limits.memory:,} MB of memory. "
                    "Narrow it, or raise --max-memory."
                )
        raise QueryError("The query was abandoned.")

    def megabytes(self) -> float:
        import psutil

        try:
            return float(psutil.Process(self.process.pid).memory_info().rss) / MEGABYTE
        except psutil.NoSuchProcess:
            return 0

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        for stream in (self._input, self._output, self._log):
            with suppress(OSError):
                stream.close()

    def _exchange(self, request: Mapping[str, object]) -> tuple[dict[str, Any], bytes] | None:
        """None if the process ends first."""
        try:
            self._input.write(json.dumps(request).encode() + b"\n")
            self._input.flush()
            header = json.loads(self._output.readline())
            data = self._output.read(header["bytes"])
        except (OSError, ValueError):
            return None
        return (header, data) if len(data) == header["bytes"] else None

    def _crash(self) -> QueryError:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(timeout=5)
        self._log.seek(0)
        detail = self._log.read().decode(errors="replace").strip().rpartition("\n")[2]
        return QueryError(
            f"The query's process ended with status {self.process.returncode}: "
            + (detail or "the query is too deeply nested, or needs too much memory.")
        )
