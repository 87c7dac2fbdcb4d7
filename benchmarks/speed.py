"""Whole processes, timed: ingest beside spaCy's transformer pipeline, and the cold starts.

    python benchmarks/speed.py FOLDER [--spacy PYTHON]

FOLDER holds .txt files. PYTHON is an interpreter that has en_core_web_trf.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

PROPTER = [sys.executable, "-m", "propter"]
SPACY = """
import pathlib, spacy, sys
texts = [path.read_text("utf-8-sig") for path in sorted(pathlib.Path(sys.argv[1]).glob("*.txt"))]
for parsed in spacy.load("en_core_web_trf").pipe(texts, batch_size=int(sys.argv[2])):
    pass
"""
QUESTION = "Why was the decision criticised?"


def measure(*command: object) -> tuple[float, float]:
    """The seconds and peak megabytes of a process."""
    began = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[:4]} failed")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def bytes_in(folder: Path) -> int:
    """Hard links count once."""
    return sum({file.stat().st_ino: file.stat().st_size for file in folder.rglob("*")}.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--spacy", type=Path)
    parser.add_argument("--batch-sizes", type=int, nargs="+", default=[1, 8], help="for spaCy")
    options = parser.parse_args()
    files = sorted(options.folder.glob("*.txt"))
    words = sum(len(path.read_text("utf-8-sig").split()) for path in files)
    print(f"{len(files):,} files, {words:,} words")
    with TemporaryDirectory() as store:
        ingest = [*PROPTER, "ingest", "--kb", store, *files]
        ours, memory = measure(*ingest)
        print(f"ingest: {words / ours:,.0f} words/s, {memory:,.0f} MB")
        print(f"on disk: {bytes_in(Path(store)) / words:,.0f} bytes a word")
        for name, command in {
            "ingest, nothing changed": ingest,
            "--help": [*PROPTER, "--help"],
            "why, cold": [*PROPTER, "why", "--kb", store, QUESTION],
        }.items():
            print(f"{name}: {median(measure(*command)[0] for _ in range(5)):.2f} s")
    for batch in options.batch_sizes if options.spacy else []:
        theirs, memory = measure(options.spacy, "-c", SPACY, options.folder, batch)
        print(f"spaCy, batches of {batch}: {words / theirs:,.0f} words/s, {memory:,.0f} MB")
        print(f"  Propter is {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
