"""Propter beside search plus an extractive reader, on the same why-questions.

    python benchmarks/reader.py --data DIR [--set explained] [--every N] [--no-document]

The reader takes BM25's three best passages of 170 words to deepset/roberta-base-squad2.
It needs the `benchmark` extra, and downloads that model.
"""

import argparse
import re
import time
from functools import cache
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import numpy as np
import torch
from rank_bm25 import BM25Okapi
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

from propter import api
from propter.cli.tables import print_table
from propter.corpora.question_sets import QUESTION_SETS, Case
from propter.evaluation.why import first_causes, score_answers, stock
from propter.text.read import read_file

READER = "deepset/roberta-base-squad2"
PASSAGE_WORDS, PASSAGE_STEP, PASSAGES, LONGEST_ANSWER = 170, 120, 3, 60


def terms(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


@cache
def searchable(*files: Path) -> tuple[list[str], BM25Okapi]:
    passages = [
        " ".join(words[start : start + PASSAGE_WORDS])
        for words in (read_file(file).text.split() for file in files)
        for start in range(0, max(len(words) - PASSAGE_WORDS + PASSAGE_STEP, 1), PASSAGE_STEP)
    ]
    return passages, BM25Okapi([terms(passage) for passage in passages])


class Reader:
    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(READER)
        self.model = AutoModelForQuestionAnswering.from_pretrained(READER).eval()

    def read(self, question: str, passage: str) -> tuple[float, str]:
        """The best span, and by how much it beats "no answer"."""
        encoded = self.tokenizer(question, passage, truncation="only_second", return_tensors="pt")
        with torch.inference_mode():
            output = self.model(**encoded)
        starts, ends = output.start_logits[0].numpy(), output.end_logits[0].numpy()
        inside = np.array([part == 1 for part in encoded.sequence_ids()])
        allowed = np.tril(np.triu(np.outer(inside, inside)), LONGEST_ANSWER)
        scores = np.where(allowed, starts[:, None] + ends[None], -np.inf)
        first, last = divmod(int(scores.argmax()), len(ends))
        text = passage[encoded.token_to_chars(first).start : encoded.token_to_chars(last).end]
        return float(scores.max() - starts[0] - ends[0]), text

    def answer(self, case: Case, files: list[Path]) -> tuple[float, str]:
        passages, index = searchable(*files)
        best = index.get_top_n(terms(case.question), passages, PASSAGES)
        return max(self.read(case.question, passage) for passage in best)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--set", choices=QUESTION_SETS, default="explained")
    parser.add_argument("--every", type=int, default=1, help="ask only every Nth question")
    parser.add_argument("--no-document", action="store_true", help="ask all documents at once")
    options = parser.parse_args()
    reader, spans, replies, seconds = Reader(), [], [], []
    with TemporaryDirectory() as scratch, api.temporary() as knowledge_base:
        cases = QUESTION_SETS[options.set](options.data, "dev", Path(scratch))[:: options.every]
        stock(knowledge_base, cases)
        every_file = sorted({case.file for case in cases})
        for case in cases:
            files = every_file if options.no_document else [case.file]
            searchable(*files)
            began = time.perf_counter()
            spans.append(reader.answer(case, files))
            seconds.append(time.perf_counter() - began)
        theirs, seconds = seconds, []
        for case in cases:
            document = None if options.no_document else str(case.file)
            began = time.perf_counter()
            replies.append(knowledge_base.why(case.question, document))
            seconds.append(time.perf_counter() - began)
    columns = {
        "reader, always answering": score_answers(cases, [text for _, text in spans]),
        "reader, may decline": score_answers(cases, [t if lead > 0 else None for lead, t in spans]),
        "Propter": score_answers(cases, first_causes(replies)),
    }
    rows = [[key, *(f"{each[key]:.1f}" for each in columns.values())] for key in columns["Propter"]]
    for average in (median, mean):
        times = (f"{1000 * average(each):.0f}" for each in (theirs, theirs, seconds))
        rows.append([f"{average.__name__} ms", *times])
    print_table([f"{len(cases)} questions", *columns], rows)


if __name__ == "__main__":
    main()
