"""The losses for syntax, roles and discourse."""

import numpy as np
import torch
from torch import Tensor

from propter.neural.arrays import IMPOSSIBLE, Array
from propter.neural.layers import discourse, roles, syntax
from propter.neural.layers.edges import SpanKind, edge_limits, edge_pairs
from propter.neural.training.lesson import (
    IGNORED,
    Lesson,
    Losses,
    choose,
    classify,
    decide,
    tabulate,
)
from propter.neural.trees import RELATIONS, UPOS
from propter.text.document import Span


def numbered(values: list[str], known: list[str] | tuple[str, ...]) -> list[int]:
    numbers = {label: number for number, label in enumerate(known)}
    return [numbers.get(value, IGNORED) for value in values]


def tag_losses(lesson: Lesson) -> Losses:
    reading, inventory = lesson.reading, lesson.model.inventory
    document = reading.document

    def flags(words: Array | list[int], rest: int = 0) -> Array:
        labels = np.full(len(reading), rest)
        labels[words] = 1
        return labels

    def openers(spans: list[Span]) -> Array:
        return flags([reading.words_in(span)[0] for span in spans])

    wanted: dict[str, Array | list[int]] = {}
    if "syntax" in document.sources:
        words = document.words
        rules = [syntax.lemma_rule(document[word.span], word.lemma) for word in words]
        wanted["upos"] = numbered([word.upos for word in words], UPOS)
        wanted["features"] = numbered([word.features for word in words], inventory.features)
        wanted["lemma"] = numbered(rules, inventory.lemma_rules)
        wanted["sentence"] = openers(document.sentences)
    if "units" in document.sources:
        wanted["unit"] = openers(document.units)
    if "relations" in document.sources:
        wanted["connective"] = labels = flags([])
        for connective in filter(None, (each.connective for each in document.relations)):
            if reading.span(0, len(reading)).contains(connective):
                start, end = reading.words_in(connective)
                labels[start:end], labels[start] = 2, 1
    if "roles" in document.sources:
        wanted["predicate"] = flags(reading.heads_of(event.head for event in document.events))
    if nouns := [probe for probe in lesson.example.probes if probe.task == "eventive"]:
        wanted["predicate"] = labels = flags([], IGNORED)
        labels[reading.heads_of(noun.first for noun in nouns)] = [bool(n.label) for n in nouns]
    if omissions := lesson.example.omissions:
        wanted["labelled predicate"] = flags(
            reading.heads_of(each.predicate for each in omissions), IGNORED
        )
    if not wanted:
        return {}
    scores = lesson.model.scores("tags", lesson.states)
    places = inventory.tags | {"labelled predicate": inventory.tags["predicate"]}
    return {name: classify(scores[:, places[name]], wanted[name]) for name in wanted}


def tree_losses(lesson: Lesson) -> Losses:
    words, sentence = lesson.example.document.words, lesson.reading.trees.sentence
    if "syntax" not in lesson.example.document.sources:
        return {}
    pairs = syntax.arc_pairs(np.arange(len(words)), np.array([word.head for word in words]))
    arcs = lesson.model.scores("arcs", lesson.states)
    arcs = arcs.masked_fill(torch.from_numpy(sentence[:, None] != sentence[None]), IMPOSSIBLE)
    relations = numbered([word.relation for word in words], RELATIONS)
    return {
        "arc": classify(arcs, np.where(sentence[pairs.right] == sentence, pairs.right, IGNORED)),
        "relation": classify(lesson.score("relations", pairs), relations),
    }


def role_losses(lesson: Lesson) -> Losses:
    reading, events = lesson.reading, lesson.example.document.events
    if not events:
        return {}
    predicates = reading.heads_of(event.head for event in events)
    names, choices = roles.roleset_choices(reading, predicates)
    places = [
        row.index(event.roleset) if event.roleset in row else IGNORED
        for row, event in zip(names, events, strict=True)
    ]
    pairs = roles.role_pairs(reading, predicates, [event.roleset for event in events])
    labelled = {
        (group, int(head)): argument.role
        for group, event in enumerate(events)
        for argument, head in zip(
            event.arguments, reading.heads_of(each.head for each in event.arguments), strict=True
        )
    }
    keys = zip(pairs.group.tolist(), pairs.right.tolist(), strict=True)
    labels = numbered([labelled.get(key, "") for key in keys], lesson.model.inventory.roles)
    per_predicate = len(labels) / len(events)
    return {
        "roleset": classify(
            lesson.model.scores("rolesets", lesson.states[predicates], choices), places
        ),
        "role": classify(lesson.score("roles", pairs), labels) * per_predicate,
    }


def edge_loss(lesson: Lesson, spans: list[Span], others: list[Span], kind: SpanKind) -> Tensor:
    """A span that leaves its head's sentence is cut at that sentence's edge."""
    reading, trees = lesson.reading, lesson.reading.trees
    heads, other_heads = reading.heads_of(spans), reading.heads_of(others)
    pairs = edge_pairs(trees, heads, other_heads, kind)
    edges = np.array([reading.words_in(span) for span in spans]) - [0, 1]
    sentence = trees.sentence[heads, None]
    edges = edges.clip(trees.bounds[sentence], trees.bounds[sentence + 1] - 1)
    limits = edge_limits(pairs, other_heads)
    scores = lesson.score("edges", pairs) + torch.from_numpy(limits)
    wanted = (pairs.right[:, None] == edges[pairs.group]) & (limits == 0)
    first, last = (
        choose(tabulate(pairs, scores[:, side]), pairs.table(wanted[:, side], 0)) for side in (0, 1)
    )
    return first + last


def discourse_losses(lesson: Lesson) -> Losses:
    reading, trees = lesson.reading, lesson.reading.trees
    whole = reading.span(0, len(reading))
    relations = [each for each in reading.document.relations if each.first.overlaps(whole)]
    if not relations:
        return {}
    firsts, seconds = [each.first for each in relations], [each.second for each in relations]
    first, second, connectives = discourse.relation_words(reading, relations)
    inputs = discourse.sense_inputs(reading, first, second, connectives)
    senses = numbered([each.sense for each in relations], lesson.model.inventory.senses)
    losses = {"sense": classify(lesson.model.scores("senses", lesson.states, *inputs), senses)}

    heads, explicit = inputs[1], connectives[:, 1] > 0
    if explicit.any():
        pairs = discourse.argument_pairs(trees, connectives[explicit, 0])
        scores = lesson.score("arguments", pairs)
        for name, side in (("first", discourse.FIRST), ("second", discourse.SECOND)):
            wanted = pairs.table(pairs.right == heads[explicit, side][pairs.group], 0)
            losses[name] = choose(tabulate(pairs, scores[:, side]), wanted)
    clauses = discourse.clause_pairs(trees, 0, len(reading))
    if len(clauses.left):
        unmarked = {frozenset(pair) for pair in heads[~explicit].tolist()}
        related = [frozenset(pair) in unmarked for pair in zip(*clauses[:2], strict=True)]
        scores = lesson.score("arguments", clauses)
        losses["unmarked"] = decide(scores[:, discourse.UNMARKED], related)
    grown = np.flatnonzero(explicit | (trees.sentence[heads[:, 0]] == trees.sentence[heads[:, 1]]))
    if len(grown):
        firsts, seconds = [firsts[each] for each in grown], [seconds[each] for each in grown]
        losses["argument edges"] = edge_loss(
            lesson, firsts + seconds, seconds + firsts, SpanKind.DISCOURSE_ARGUMENT
        )
    return losses
