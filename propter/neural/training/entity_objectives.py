"""The losses for mentions, coreference and implicit arguments."""

import random

import numpy as np
import torch

from propter.corpora.examples import PROBE_LABELS
from propter.neural.arrays import Array, Pairs
from propter.neural.layers import entities, roles
from propter.neural.layers.edges import SpanKind
from propter.neural.layers.fillers import ROLES, Discourse
from propter.neural.training.lesson import IGNORED, Lesson, Losses, choose, classify, tabulate
from propter.neural.training.objectives import edge_loss
from propter.neural.training.probes import probes_of
from propter.neural.training.why_objectives import span_rewards

MENTIONS_GROWN = 40
ROLE_NUMBERS = range(len(ROLES))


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


def chain_numbers(lesson: Lesson) -> Array:
    """For each word, the number of the chain of the mention that it heads, or -1."""
    numbers = np.full(len(lesson.reading), -1)
    for number, chain in enumerate(lesson.example.chains):
        numbers[lesson.reading.heads_of(chain)] = number
    return numbers


def coreference_losses(lesson: Lesson) -> Losses:
    """Each mention points at an earlier one of its chain or, if it is the first, at itself."""
    if not lesson.example.chains:
        return {}
    reading, chain = lesson.reading, chain_numbers(lesson)
    types = entities.mention_types(reading)
    # Only GUM's chains cover every kind of mention, so that what is in none is a singleton.
    complete = "syntax" in reading.document.sources
    heads = np.flatnonzero((chain >= 0) | ((types > 0) & complete))
    losses = []
    for pairs, _ in entities.antecedent_pairs(reading, entities.describe(reading, heads, types)):
        itself = pairs.left == pairs.right
        same = (chain[pairs.left] == chain[pairs.right]) & (chain[pairs.left] >= 0)
        wanted = pairs.table(same & ~itself, 0)
        wanted |= pairs.table(itself, 0) & ~wanted.any(1, keepdims=True)
        losses.append(choose(tabulate(pairs, lesson.score("coreference", pairs)[:, 0]), wanted))
    return {"coreference": torch.stack(losses).mean() * (1 if complete else 0.3)}


def preposition_labels(lesson: Lesson, pairs: Pairs) -> Array:
    probes, labels = probes_of(lesson, "preposition")
    spans = list({span for probe in probes for span in (probe.first, probe.second)})
    head_of = dict(zip(spans, lesson.reading.heads_of(spans).tolist(), strict=True))
    table = np.zeros((len(lesson.reading),) * 2, np.int64)
    table[[head_of[p.first] for p in probes], [head_of[p.second] for p in probes]] = labels
    return np.where(chain_numbers(lesson)[pairs.right] < 0, IGNORED, table[pairs.left, pairs.right])


def filler_losses(lesson: Lesson) -> Losses:
    """From labelled implicit arguments, or else from TNE's links between noun phrases."""
    reading, omissions = lesson.reading, lesson.example.omissions
    if omissions:
        asked = reading.heads_of(each.predicate for each in omissions)
    elif any(probe.task == "preposition" for probe in lesson.example.probes):
        asked = np.flatnonzero(chain_numbers(lesson) >= 0)
    else:
        return {}
    predicates = np.union1d(np.flatnonzero(reading.tags["predicate"]), asked)
    events = roles.find_events(reading, predicates)
    discourse = Discourse(reading, events, entities.mention_types(reading))
    pairs = discourse.filler_pairs([events[place] for place in predicates.searchsorted(asked)])
    scores = lesson.score("fillers", pairs)
    if not omissions:
        labels = preposition_labels(lesson, pairs)
        return {"preposition": classify(scores[:, -len(PROBE_LABELS["preposition"]) :], labels)}
    words, itself = pairs.table(pairs.right, 0), pairs.table(pairs.left == pairs.right, 0)
    others, whole = pairs.table(pairs.left != pairs.right, 0), reading.span(0, len(reading))
    wanted = np.zeros((len(ROLES), *words.shape))
    for row, omission in enumerate(omissions):
        for number, role in enumerate(ROLES):
            spans = tuple(filter(whole.contains, omission.fillers.get(role, ())))
            rewards = span_rewards(reading, spans, discourse.may_fill)[words[row]] * others[row]
            wanted[number, row] = rewards if rewards.any() else itself[row]
    tables = torch.cat([tabulate(pairs, scores[:, number]) for number in ROLE_NUMBERS])
    return {"filler": choose(tables, np.concatenate(list(wanted))) * len(ROLES) / 2}
