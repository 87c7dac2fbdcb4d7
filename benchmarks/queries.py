"""Times each named query as a whole command, with its table written to a pipe.

python benchmarks/queries.py --kb DIR [NAME...]
"""

import argparse
import os
import subprocess
import sys
import time
from typing import NamedTuple

import propter

QUICK, SLOWEST = 1, 5  # seconds


class Timing(NamedTuple):
    rows: int
    cpu: float  # of the command and its worker; unlike wall time, it holds on a busy machine
    wall: float


def timed(query: str, kb: str) -> Timing:
    command = [sys.executable, "-m", "propter", "query", query, "--kb", kb, "--timeout", "300"]
    before, started = os.times(), time.perf_counter()
    result = subprocess.run(command, capture_output=True)
    wall, after = time.perf_counter() - started, os.times()
    if result.returncode:
        sys.exit(f"{query}: {result.stderr.decode()}")
    cpu = after.children_user + after.children_system
    cpu -= before.children_user + before.children_system
    return Timing(result.stdout.count(b"\n") - 1, cpu, wall)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kb", required=True, help="the knowledge base, such as one of all GUM")
    parser.add_argument("names", nargs="*", help="by default, every named query")
    arguments = parser.parse_args()
    print("| Query | Rows | CPU, s | Wall, s |\n|---|--:|--:|--:|")
    seconds = []
    for name in arguments.names or propter.named_queries():
        rows, cpu, wall = timed(name, arguments.kb)
        print(f"| `{name}` | {rows:,} | {cpu:.2f} | {wall:.2f} |", flush=True)
        seconds.append(cpu)
    print(
        f"\nBy CPU time, {sum(each < QUICK for each in seconds)} of {len(seconds)} take under "
        f"{QUICK} s, and {sum(each > SLOWEST for each in seconds)} over {SLOWEST} s. "
        f"Starting the command takes {timed('ASK {}', arguments.kb).cpu:.2f} s of each."
    )


if __name__ == "__main__":
    main()
