"""Shows that CoNLL-U files come back from the graph byte for byte. Needs no model.

python benchmarks/round_trip.py --data DIR [CORPUS...]
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import propter

CORPORA = {
    "gum": "gum/*/dep/*.conllu",
    "ud-ewt": "ud-ewt/**/*.conllu",
    "ud-german": "ud-german/*/*.conllu",
    "ud-chinese": "ud-chinese/*/*.conllu",
}


def round_trip(data: Path, corpus: str, folder: Path) -> bool:
    files = sorted(data.glob(CORPORA[corpus]))
    started = time.perf_counter()
    with propter.open(folder / corpus) as knowledge_base, tempfile.TemporaryDirectory() as out:
        summary = knowledge_base.ingest(files, gold_only=True)
        ingested = time.perf_counter()
        knowledge_base.export(out, "conllu")
        differing = [
            each for each in files if each.read_bytes() != Path(out, each.name).read_bytes()
        ]
        words = sum(record.words for record in knowledge_base.docs())
    print(
        f"{corpus}: {len(files) - len(differing):,} of {len(files):,} files identical; "
        f"{summary.documents:,} documents, {words:,} words; "
        f"in {ingested - started:.0f} s, out {time.perf_counter() - ingested:.0f} s"
    )
    for problem in [*summary.problems, *differing]:
        print(f"  {problem}")
    return bool(files) and not differing and not summary.problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True, help="the folder of the corpora")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the knowledge bases")
    parser.add_argument("corpora", nargs="*", help=f"among {', '.join(CORPORA)}; by default, all")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        results = [
            round_trip(arguments.data, each, folder) for each in arguments.corpora or CORPORA
        ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
