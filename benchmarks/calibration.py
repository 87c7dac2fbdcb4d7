"""Plots the precision of first answers against coverage, and against their confidence.

    python benchmarks/calibration.py --data DIR docs/calibration.png

It needs the `benchmark` extra.
"""

import argparse
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from propter import api
from propter.corpora.question_sets import explained_cases
from propter.evaluation.why import is_right, stock

BINS = 5  # of equal size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("output", type=Path)
    options = parser.parse_args()
    cases = explained_cases(options.data, "dev", Path())
    with api.temporary() as knowledge_base:
        stock(knowledge_base, cases)
        marks = [
            (best.confidence, is_right(case, best.cause.text))
            for case in cases
            for best in knowledge_base.why(case.question, str(case.file)).answers[:1]
        ]
    confidence, right = np.array(marks).T
    thresholds = np.unique(confidence)
    coverage = [100 * (confidence >= each).sum() / len(cases) for each in thresholds]
    precision = [100 * right[confidence >= each].mean() for each in thresholds]
    bins = np.array_split(np.argsort(confidence, kind="stable"), BINS)

    figure = Figure(figsize=(8, 3.2), layout="constrained")
    curve, calibration = figure.subplots(1, 2)
    curve.plot(coverage, precision)
    curve.set(xlabel="Questions answered (%)", ylabel="Answers right (%)", xlim=(0, 100))
    curve.set_ylim(50, 100)
    calibration.plot([0, 1], [0, 100], ":", color="grey")
    calibration.plot(
        [confidence[b].mean() for b in bins], [100 * right[b].mean() for b in bins], "o-"
    )
    calibration.set(xlabel="Confidence", ylabel="Answers right (%)")
    figure.savefig(options.output, dpi=100)


if __name__ == "__main__":
    main()
