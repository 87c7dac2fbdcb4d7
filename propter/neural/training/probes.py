"""Losses that prepare the encoder for RST, temporal order and search by meaning."""

import random

import numpy as np
import torch
from torch import Tensor

from propter.corpora.examples import PROBE_LABELS, Probe
from propter.neural.arrays import Pairs, columns
from propter.neural.layers.discourse import sense_inputs
from propter.neural.reading import Reading
from propter.neural.training.encoder import HIDDEN, Encoder
from propter.neural.training.lesson import Lesson, Losses, classify
from propter.neural.training.objectives import numbered


def probes_of(lesson: Lesson, task: str) -> tuple[list[Probe], list[int]]:
    probes = [probe for probe in lesson.example.probes if probe.task == task]
    return probes, numbered([probe.label for probe in probes], PROBE_LABELS[task])


def order_losses(lesson: Lesson) -> Losses:
    probes, labels = probes_of(lesson, "order")
    if not probes:
        return {}
    left = lesson.reading.heads_of(probe.first for probe in probes)
    right = lesson.reading.heads_of(probe.second for probe in probes)
    pairs = Pairs(left, right, columns(*lesson.reading.trees.pair_features(left, right)), left)
    return {"order": classify(lesson.score("order", pairs), labels)}


def rhetoric_losses(lesson: Lesson) -> Losses:
    probes, labels = probes_of(lesson, "rhetoric")
    if not probes:
        return {}
    first = np.array([lesson.reading.words_in(probe.first) for probe in probes])
    second = np.array([lesson.reading.words_in(probe.second) for probe in probes])
    inputs = sense_inputs(lesson.reading, first, second, first * 0)
    return {"rhetoric": classify(lesson.model.scores("rhetoric", lesson.states, *inputs), labels)}


def meaning_loss(lesson: Lesson, original: Encoder) -> Tensor:
    """Keeps a sentence's mean state near the vector that the original model gives it."""
    reading, model = lesson.reading, lesson.model
    sentence = random.randrange(len(reading.trees.bounds) - 1)
    start, end = reading.trees.bounds[sentence : sentence + 2]
    alone = Reading.of_line(reading.document[reading.span(start, end)], model)
    window = next(alone.windows(model.cutter))
    whole = window._replace(starts=np.array([0]), ends=np.array([len(window.pieces)]))
    with torch.no_grad():
        wanted = original(*map(torch.from_numpy, whole))[0, :HIDDEN]
    found = model.scores("meaning", lesson.states[start:end].mean(0))
    return 1 - torch.cosine_similarity(found, wanted, 0)
