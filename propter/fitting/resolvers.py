"""The weights and thresholds of the methods, from labelled texts."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from propter.evaluation.implicit import Trial, scores
from propter.neural.arrays import Array
from propter.reasoners.implicit import learnt, naive_bayes
from propter.reasoners.implicit.gaps import Gaps, find_gaps
from propter.reasoners.implicit.knowledge import Knowledge
from propter.reasoners.implicit.resolve import propose
from propter.reasoners.implicit.scene import NONE, Scene
from propter.settings import Method

PENALTY = 3.0  # on the squares of the weights
HIDING_STEP = 3  # arguments are hidden in every third text, lest they drown the labelled ones
EXPECTANCIES = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)
CONFIDENCES = np.arange(0, 0.8, 0.025).round(3).tolist()
LEAST_PRECISION = 55.0  # of the default method; each point short of it costs half a point of F1


class Choices(NamedTuple):
    """Shortlists as tables, by gap and candidate."""

    features: dict[str, Array]
    allowed: Array
    right: Array


def fit_naive_bayes(trials: list[Trial], knowledge: Knowledge) -> list[list[float]]:
    counts = [
        naive_bayes.count_cues(gaps, labelled_fillers(trial, gaps))
        for trial in trials
        for gaps, _ in trial.batches
    ]
    for trial in trials[::HIDING_STEP]:
        counts += [
            naive_bayes.count_cues(*each) for each in hidden_arguments(trial.scene, knowledge)
        ]
    return naive_bayes.log_ratios(np.sum(counts, 0))


def hidden_arguments(scene: Scene, knowledge: Knowledge) -> Iterator[tuple[Gaps, Array]]:
    """Gaps made by hiding one overt argument an event. Its entity's other mentions fill them."""
    overt, scene = scene.overt, copy(scene)
    hidden = (overt != NONE) & (scene.mention_count[overt] > 1)
    hidden &= hidden.cumsum(1) == 1
    scene.overt = np.where(hidden, NONE, overt)
    for gaps, _ in find_gaps(scene, knowledge, np.flatnonzero(hidden.any(1))):
        rows = np.flatnonzero(hidden[gaps.events, gaps.roles])
        if len(rows):
            own = overt[gaps.events[rows], gaps.roles[rows], None]
            made = gaps.narrowed(rows, np.where(gaps.words[rows] == own, NONE, gaps.words[rows]))
            yield made, made.referents == scene.referent[own]


def labelled_fillers(trial: Trial, gaps: Gaps) -> Array:
    heads = [trial.scene.reading.heads_of(trial.fillers(*key)) for key in gaps.keys]
    return np.array(list(map(np.isin, gaps.words, heads)))


def choices_of(shortlists: list[tuple[Trial, learnt.Shortlist]]) -> Choices:
    def stacked(tables: list[Array]) -> Array:
        """A short text may have fewer candidates than the shortlist has places."""
        widths = [[(0, 0), (0, learnt.SHORTLIST - each.shape[1])] for each in tables]
        return np.concatenate(list(map(np.pad, tables, widths)))

    shortlists = [each for each in shortlists if len(each[1].rows)]
    features = [
        {name: each + np.zeros(listed.chances.shape) for name, each in named.items()}
        for _, listed in shortlists
        for named in [learnt.features(listed)]
    ]
    right = [
        np.array(
            [
                [word != NONE and trial.is_right(*key, word) for word in words]
                for key, words in zip(listed.gaps.keys, listed.gaps.words.tolist(), strict=True)
            ]
        )
        for trial, listed in shortlists
    ]
    return Choices(
        {name: stacked([each[name] for each in features]) for name in features[0]},
        stacked([listed.gaps.words != NONE for _, listed in shortlists]),
        stacked(right),
    )


def fit_weights(choices: Choices, penalty: float = PENALTY) -> dict[str, float]:
    """Makes the right candidates likely together; where there is none, no filler."""
    features = np.stack(list(choices.features.values()), -1)
    is_filled = choices.right.any(1)

    def loss(weights: Array) -> tuple[float, Array]:
        chances = learnt.chances_of(features @ weights, choices.allowed)
        right = chances * choices.right
        likelihood = np.where(is_filled, right.sum(1), 1 - chances.sum(1)) + 1e-12
        slope = np.tensordot(chances - right / likelihood[:, None], features, 2)
        cost = penalty * weights @ weights / 2 - np.log(likelihood).sum()
        return cost, slope + penalty * weights

    best = minimize(loss, np.zeros(features.shape[-1]), jac=True, method="L-BFGS-B").x
    return dict(zip(choices.features, best.tolist(), strict=True))


def fit_learnt_model(train: Choices, dev: Choices) -> dict[str, float]:
    """The head may know its training texts too well to be weighed on them.

    So two models are fitted there, with the head and without it, and dev decides their mix.
    """
    others = {name: each for name, each in train.features.items() if not name.startswith("head")}
    models = {
        "with head": fit_weights(train),
        "without": fit_weights(train._replace(features=others)),
        "bias": {"bias": 1.0},
    }
    verdicts = {name: learnt.weighed(dev.features, model) for name, model in models.items()}
    mix = fit_weights(dev._replace(features=verdicts))
    return {
        feature: round(sum(mix[name] * model.get(feature, 0) for name, model in models.items()), 4)
        for feature in train.features
    }


def fit_thresholds(trials: list[Trial], method: Method) -> list[float]:
    """The least expectancy and confidence that do best. The learnt model needs only the second."""
    proposals = [list(propose(trial.batches, method)) for trial in trials]

    def merit(thresholds: tuple[float, float]) -> float:
        tallies = (
            trial.tally(own, thresholds) for trial, own in zip(trials, proposals, strict=True)
        )
        figures = scores(sum(tallies, Counter()))
        shortfall = max(LEAST_PRECISION - figures["P"], 0) if method == "learnt" else 0
        return figures["F1"] - shortfall / 2

    return list(max(product([0.0] if method == "learnt" else EXPECTANCIES, CONFIDENCES), key=merit))
