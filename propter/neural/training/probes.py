"""Losses that prepare the encoder for entities, implicit arguments, RST, time and search."""

import random

import numpy as np
import torch
from torch import Tensor

from propter.corpora.examples import PROBE_LABELS, Probe
from propter.neural.arrays import Array, Pairs, columns, expand_ranges
from propter.neural.layers.discourse import sense_inputs
from propter.neural.layers.edges import SpanKind
from propter.neural.reading import Reading
from propter.neural.training.encoder import HIDDEN, Encoder
from propter.neural.training.lesson import Lesson, Losses, choose, classify, tabulate
from propter.neural.training.objectives import edge_loss, numbered

MENTIONS_GROWN = 24


def probes_of(lesson: Lesson, task: str) -> tuple[list[Probe], list[int]]:
    probes = [probe for probe in lesson.example.probes if probe.task == task]
    return probes, numbered([probe.label for probe in probes], PROBE_LABELS[task])


def word_pairs(lesson: Lesson, left: Array, right: Array, group: Array) -> Pairs:
    return Pairs(left, right, columns(*lesson.reading.trees.pair_features(left, right)), group)


def mention_losses(lesson: Lesson) -> Losses:
    probes, types = probes_of(lesson, "mention")
    if not probes:
        return {}
    spans, labels = [probe.first for probe in probes], np.zeros(len(lesson.reading), np.int64)
    labels[lesson.reading.heads_of(spans)] = types
    some = random.sample(spans, min(len(spans), MENTIONS_GROWN))
    return {
        "mention": classify(lesson.model.scores("mention", lesson.states), labels),
        "mention edges": edge_loss(lesson, some, some, SpanKind.MENTION),
    }


def entities(lesson: Lesson) -> tuple[Array, Array]:
    """The head of each mention, in order, and the number of its chain."""
    chains = enumerate(map(lesson.reading.heads_of, lesson.example.chains))
    found = {head: number for number, heads in chains for head in heads.tolist()}
    heads, numbers = np.array(sorted(found.items())).T.copy()
    return heads, numbers


def coreference_losses(lesson: Lesson) -> Losses:
    """Each mention points at an earlier one of its chain or, if it is the first, at itself."""
    if not lesson.example.chains:
        return {}
    heads, chain = entities(lesson)
    order = np.arange(len(heads))
    group, earlier = expand_ranges(order * 0, order + 1)
    pairs = word_pairs(lesson, heads[group], heads[earlier], group)
    wanted = pairs.table((chain[group] == chain[earlier]) & (group != earlier), 0)
    wanted[order, order] = ~wanted.any(1)
    scores = tabulate(pairs, lesson.score("coreference", pairs)[:, 0])
    return {"coreference": choose(scores, wanted)}


def preposition_losses(lesson: Lesson) -> Losses:
    probes, labels = probes_of(lesson, "preposition")
    if not probes:
        return {}
    heads, _ = entities(lesson)
    spans = list({span for probe in probes for span in (probe.first, probe.second)})
    head_of = dict(zip(spans, lesson.reading.heads_of(spans).tolist(), strict=True))
    wanted = np.zeros((len(lesson.reading),) * 2, np.int64)
    wanted[[head_of[p.first] for p in probes], [head_of[p.second] for p in probes]] = labels
    left, right = np.repeat(heads, len(heads)), np.tile(heads, len(heads))
    scores = lesson.score("preposition", word_pairs(lesson, left, right, left))
    return {"preposition": classify(scores, wanted[left, right])}


def order_losses(lesson: Lesson) -> Losses:
    probes, labels = probes_of(lesson, "order")
    if not probes:
        return {}
    left = lesson.reading.heads_of(probe.first for probe in probes)
    right = lesson.reading.heads_of(probe.second for probe in probes)
    return {"order": classify(lesson.score("order", word_pairs(lesson, left, right, left)), labels)}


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
