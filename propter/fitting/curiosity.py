"""Fits how much an event calls for a cause: `python -m propter.fitting.curiosity DATA LABELS`."""

import json
import random
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from propter.corpora.examples import Example
from propter.corpora.explained import read_explained, read_labels
from propter.neural.analysis import index_sections
from propter.neural.arrays import Array
from propter.neural.runtime import Runtime
from propter.reasoners.findings.curiosity import WEIGHTS_FILE, features, is_candidate
from propter.reasoners.findings.wording import Wording

MOST_WORDS = 300_000
RAREST = 4  # uses of a feature
UNSTATED_WEIGHT = 3.0  # a question that the text leaves open is just what is looked for
SHRINKAGE = 2.0


class Case(NamedTuple):
    features: list[str]
    asked: str  # the kind of question about this event, if there is one


def cases_of(examples: Iterable[Example], runtime: Runtime) -> Iterator[Case]:
    for example in examples:
        wording = Wording(example.document, index_sections(example.document, runtime))
        asked = {}
        for question in example.questions:
            words = wording.within(question.effect) if question.effect else range(0)
            if inside := [word for word in words if is_candidate(wording, word)]:
                asked[min(inside, key=lambda word: len(list(wording.upwards(word))))] = (
                    question.kind
                )
        for word in range(len(wording.spans)):
            if is_candidate(wording, word):
                yield Case(features(wording, word), asked.get(word, ""))


def labelled_texts(data: Path, labels: Path, words: int = MOST_WORDS) -> list[Example]:
    examples = read_explained(data, "train")
    for path in sorted(labels.glob("*.jsonl")):
        examples += read_labels(data, path)
    examples = list({each.document.text: each for each in examples if each.questions}.values())
    random.Random(0).shuffle(examples)
    lengths = np.cumsum([len(each.document.text.split()) for each in examples])
    return examples[: int(lengths.searchsorted(words))]


def fit_curiosity(cases: list[Case]) -> dict[str, float]:
    """Logistic regression with a penalty on the squares of the weights."""
    from scipy.optimize import minimize
    from scipy.special import expit

    counts = Counter(feature for case in cases for feature in case.features)
    names = sorted(name for name, count in counts.items() if count >= RAREST)
    column = {name: number for number, name in enumerate(names)}
    rows, columns = np.array(
        [
            (row, column[name])
            for row, case in enumerate(cases)
            for name in case.features
            if name in column
        ]
    ).T
    target = np.array([bool(case.asked) for case in cases])
    weight = np.array([UNSTATED_WEIGHT if case.asked == "unstated" else 1.0 for case in cases])

    def loss(weights: Array) -> tuple[float, Array]:
        odds = np.bincount(rows, weights[columns], len(cases))
        value = weight @ (np.logaddexp(0, odds) - target * odds) + SHRINKAGE * weights @ weights
        slope = np.bincount(columns, (weight * (expit(odds) - target))[rows], len(names))
        return float(value), slope + 2 * SHRINKAGE * weights

    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {
        name: round(each, 2)
        for name, each in zip(names, fitted.tolist(), strict=True)
        if abs(each) >= 0.05
    }


def separation(cases: list[Case], weights: Mapping[str, float]) -> float:
    """How often an event whose cause is asked for and unstated outranks one that nobody asks of."""
    unstated, unasked = (
        np.array(
            [
                sum(weights.get(name, 0) for name in case.features)
                for case in cases
                if case.asked == kind
            ]
        )
        for kind in ("unstated", "")
    )
    return float((np.sign(unstated[:, None] - unasked).mean() + 1) / 2)


def main(data: Path, labels: Path) -> None:
    runtime = Runtime()
    weights = fit_curiosity(list(cases_of(labelled_texts(data, labels), runtime)))
    WEIGHTS_FILE.write_text(json.dumps(weights, separators=(",", ":")) + "\n", "utf-8")
    dev = list(cases_of(read_explained(data, "dev"), runtime))
    print(f"{len(weights)} weights. Area under the curve on dev: {separation(dev, weights):.2f}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
