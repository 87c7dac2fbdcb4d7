"""Propter beside search plus an extractive reader, on the same why-questions.

    python benchmarks/reader.py --data DIR [--set explained] [--every N]

The reader takes BM25's three best passages of 170 words to deepset/roberta-base-squad2.
It needs the `benchmark` extra, and downloads that model.
"""

import argparse
import re
import time
from functools import cache
from pathlib import Path
from statistics import median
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
def searchable(file: Path) -> tuple[list[str], BM25Okapi]:
    words = read_file(file).text.split()
    starts = range(0, max(len(words) - PASSAGE_WORDS + PASSAGE_STEP, 1), PASSAGE_STEP)
    passages = [" ".join(words[start : start + PASSAGE_WORDS]) for start in starts]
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

    def answer(self, case: Case) -> tuple[float, str]:
        passages, index = searchable(case.file)
        best = index.get_top_n(terms(case.question), passages, PASSAGES)
        return max(self.read(case.question, passage) for passage in best)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--set", choices=QUESTION_SETS, default="explained")
    parser.add_argument("--every", type=int, default=1, help="ask only every Nth question")
    options = parser.parse_args()
    reader, spans, replies, seconds = Reader(), [], [], []
    with TemporaryDirectory() as scratch, api.temporary() as knowledge_base:
        cases = QUESTION_SETS[options.set](options.data, "dev", Path(scratch))[:: options.every]
        stock(knowledge_base, cases)
        for case in cases:
            searchable(case.file)
            began = time.perf_counter()
            spans.append(reader.answer(case))
            seconds.append(time.perf_counter() - began)
        theirs, seconds = median(seconds), []
        for case in cases:
            began = time.perf_counter()
            replies.append(knowledge_base.why(case.question, str(case.file)))
            seconds.append(time.perf_counter() - began)
    columns = {
        "reader, always answering": score_answers(cases, [text for _, text in spans]),
        "reader, may decline": score_answers(cases, [t if lead > 0 else None for lead, t in spans]),
        "Propter": score_answers(cases, first_causes(replies)),
    }
    rows = [[key, *(f"{each[key]:.1f}" for each in columns.values())] for key in columns["Propter"]]
    times = (f"{1000 * each:.0f}" for each in (theirs, theirs, median(seconds)))
    print_table([f"{len(cases)} questions", *columns], [*rows, ["median ms", *times]])


if __name__ == "__main__":
    main()
