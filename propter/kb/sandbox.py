"""Runs a user's query in a process of its own: the store cannot interrupt one."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from propter.kb.errors import QueryError, QueryRefused, QueryTimeout
from propter.kb.results import QueryResult
from propter.kb.terms import Value, term

_LONGEST_TIMEOUT = 1_000_000  # seconds; more overflows the system's timers


def run_query(
    store: Path,
    sparql: str,
    parameters: Mapping[str, Value],
    timeout: float | None,
    allow_network: bool,
) -> QueryResult:
    if timeout is not None:
        if not timeout > 0:
            raise QueryError(f"The time limit must be above 0 seconds, not {timeout:g}.")
        timeout = min(timeout, _LONGEST_TIMEOUT)
    request = {
        "store": str(store),
        "sparql": sparql,
        "bindings": {name.lstrip("?$"): term(value) for name, value in parameters.items()},
        "allow_network": allow_network,
        "timeout": timeout,
    }
    try:
        # Not multiprocessing, which would run the user's script again. The worker imports from
        # the folders that this process does, and not from the working directory.
        worker = subprocess.run(
            [sys.executable, "-P", "-m", "propter.kb.worker"],
            input=json.dumps(request).encode(),
            capture_output=True,
            timeout=timeout,
            env=os.environ | {"PYTHONPATH": _import_path()},
        )
    except subprocess.TimeoutExpired:
        raise QueryTimeout(
            f"The query was stopped after {timeout:g} s. Narrow it, or raise --timeout."
        ) from None
    if worker.returncode:
        detail = worker.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise QueryError(
            f"The query's process ended with status {worker.returncode}: "
            + (detail or "the query is too deeply nested, or needs too much memory.")
        )
    line, _, data = worker.stdout.partition(b"\n")
    header = json.loads(line)
    if "error" in header:
        raise (QueryRefused if header["refused"] else QueryError)(header["error"])
    return QueryResult(header["form"], data)


def _import_path() -> str:
    folders = [entry for entry in sys.path if os.path.isabs(entry)]
    return os.pathsep.join([*folders, str(Path(__file__).parents[2])])
