"""The RST tree over a document's units, parsed from the top down.

A long document is first cut at its strongest breaks into stretches, so time stays linear.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from propter.neural.arrays import Array, softmax
from propter.neural.layers.rhetoric_labels import LABELS
from propter.neural.layers.stretches import SPLIT_WIDTH, Break, Stretch, Units
from propter.neural.reading import Reading
from propter.text.rhetoric import Constituent, coarse
from propter.text.spans import Span

LONGEST_STRETCH = 250  # units, which is about as long as the longest texts of training
EXPLAINING = ("causal", "explanation", "purpose")  # the classes that keep their confidence

_CLASSES = [(pattern, coarse(relation)) for pattern, relation in LABELS]
_SAME_CLASS = np.array([[one == other for one in _CLASSES] for other in _CLASSES], np.float32)
_HEAD_IS_RIGHT = np.array([pattern == "SN" for pattern, _ in LABELS])


class Node(NamedTuple):
    start: int
    split: int
    end: int
    pattern: str
    relation: str
    confidence: float | None = None


def mark_rhetoric(reading: Reading) -> None:
    spans = reading.document.units
    nodes = list(_nodes(Units(reading), 0, len(spans))) if len(spans) > 1 else []
    reading.document.rhetoric = _constituents(nodes, spans) if spans else []


def _nodes(units: Units, start: int, end: int) -> Iterator[Node]:
    """Each call goes down one kind of break, of which there are ten."""
    if end - start <= LONGEST_STRETCH:
        if end - start > 1:
            yield from _parse(units, start, end)
        return
    inner = units.breaks[start + 1 : end]
    blocks = start + 1 + np.flatnonzero(inner > Break.SENTENCE)
    if units.breaks[start] > max(inner.max(), Break.PARAGRAPH) and len(blocks):
        bounds = [start, int(blocks[0]), end]
        yield Node(start, bounds[1], end, "SN", "organization-heading")
    else:
        bounds = _packed(start, (start + 1 + np.flatnonzero(inner == inner.max())).tolist(), end)
        for first, second in pairwise(bounds[:-1]):
            yield Node(first, second, end, "NN", "joint-other")
    for first, last in pairwise(bounds):
        yield from _nodes(units, first, last)


def _packed(start: int, breaks: list[int], end: int) -> list[int]:
    """Some of the breaks, between which as many parts as fit make one stretch."""
    bounds = [start]
    for here, following in pairwise([*breaks, end]):
        if following - bounds[-1] > LONGEST_STRETCH:
            bounds.append(here)
    return [*bounds, end]


def _parse(units: Units, start: int, end: int) -> Iterator[Node]:
    stretch, run = Stretch(units, start, end), units.reading.networks.run
    parts = run("rhetoric_units", stretch.states, stretch.features)
    for_splits, for_labels = map(np.ascontiguousarray, np.split(parts, [SPLIT_WIDTH], axis=-1))
    nodes, split_chances = stretch.descend(
        lambda choices: run("rhetoric_splits", for_splits, *stretch.inputs(choices))[:, 0]
    )
    chances = softmax(run("rhetoric_labels", for_labels, *stretch.inputs(nodes)))
    likeliest_class = _SAME_CLASS[(chances @ _SAME_CLASS).argmax(1)]
    labels = (chances * likeliest_class).argmax(1)
    confidences = _confidences(nodes, labels, chances, split_chances)
    for node, label, confidence in zip((start + nodes).tolist(), labels, confidences, strict=True):
        pattern, relation = LABELS[label]
        kept = round(min(confidence, 0.99), 2) if coarse(relation) in EXPLAINING else None
        yield Node(node[0], node[1], node[2], pattern, relation, kept)


def _confidences(nodes: Array, labels: Array, chances: Array, split_chances: Array) -> list[float]:
    """The chance of each node's split and label, and of the nuclear unit of either child."""
    on_right = _HEAD_IS_RIGHT[labels]
    sides = (chances * (on_right[:, None] == _HEAD_IS_RIGHT)).sum(1).tolist()
    found = (split_chances * chances[np.arange(len(nodes)), labels]).tolist()
    heads: dict[tuple[int, int], float] = {}
    for at, (start, split, end) in reversed(list(enumerate(nodes.tolist()))):
        left, right = heads.get((start, split), 1.0), heads.get((split, end), 1.0)
        heads[start, end] = sides[at] * (right if on_right[at] else left)
        found[at] *= left * right
    return list(found)


def _constituents(nodes: list[Node], units: list[Span]) -> list[Constituent]:
    """Nuclei that branch to the right in one relation become siblings."""
    labels = {(node.start, node.end): (node.pattern, node.relation) for node in nodes}
    tree = [Constituent(Span(units[0].start, units[-1].end), "root", "span")]
    for start, split, end, pattern, relation, confidence in nodes:
        for (first, last), side in zip(((start, split), (split, end)), pattern, strict=True):
            span = Span(units[first].start, units[last - 1].end)
            if side == "S":
                tree.append(Constituent(span, "satellite", relation, confidence))
            elif pattern != "NN":
                tree.append(Constituent(span, "nucleus", "span"))
            elif first == start or labels.get((first, last)) != (pattern, relation):
                tree.append(Constituent(span, "nucleus", relation))
    return sorted(tree, key=lambda node: (node.span.start, -node.span.end))
