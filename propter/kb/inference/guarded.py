"""Runs users' rules in a process of its own: the store cannot interrupt a query."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from propter.kb.inference.rules import Rule, RuleError
from propter.kb.terms import Iri, Triple

RULE_SECONDS = 30.0  # for one run of a rule on one document


class GuardedFacts:
    """The facts of one document after another, held by `propter.kb.inference.worker`."""

    def __init__(self) -> None:
        self._worker: subprocess.Popen[bytes] | None = None
        self._steps: list[tuple[str, object]] = []  # sent with the next rule

    def begin(self, graph: Iri) -> None:
        self._steps = [("begin", graph)]

    def add(self, triples: Iterable[Triple]) -> None:
        self._steps.append(("add", list(triples)))

    def forget(self, node: str) -> None:
        self._steps.append(("forget", node[1:-1]))

    def construct(self, rule: Rule, most: int) -> list[Triple]:
        steps, self._steps = self._steps, []
        if steps:  # loading does not count towards a rule's time
            self._ask(rule, {"steps": steps}, None)
        reply = self._ask(rule, {"rule": rule.text, "most": most}, RULE_SECONDS)
        if "error" in reply:
            raise RuleError([rule.name], reply["error"])
        return [(s, p, o) for s, p, o in reply["triples"]]

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.kill()
            with suppress(OSError), worker:  # closes the pipes, and waits
                pass

    def _ask(self, rule: Rule, request: dict[str, object], seconds: float | None) -> Any:
        worker = self._worker = self._worker or _start()
        assert worker.stdin and worker.stdout
        is_late = threading.Event()

        def stop() -> None:
            is_late.set()
            worker.kill()

        timer = threading.Timer(seconds or threading.TIMEOUT_MAX, stop)
        line = b""
        try:
            timer.start()
            with suppress(OSError):
                worker.stdin.write(json.dumps(request | {"seconds": seconds}).encode() + b"\n")
                worker.stdin.flush()
                line = worker.stdout.readline()
        finally:
            timer.cancel()
            if is_late.is_set() or not line.endswith(b"\n"):
                self.close()
        if is_late.is_set():
            raise RuleError([rule.name], f"it was stopped after {seconds:g} s on one document.")
        if not line.endswith(b"\n"):
            raise RuleError([rule.name], "it is too deeply nested, or needs too much memory.")
        return json.loads(line)


def _start() -> "subprocess.Popen[bytes]":
    folders = [*filter(os.path.isabs, sys.path), str(Path(__file__).parents[3])]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "propter.kb.inference.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(folders)},
    )
