"""The order of events, time expressions and tenses, each from raw text."""

from pathlib import Path

import numpy as np

from propter.corpora.eventstoryline import read_eventstoryline
from propter.corpora.examples import Example
from propter.corpora.matres import read_matres
from propter.corpora.meantime import read_timed_stories
from propter.evaluation.measures import Figures, interval, on_all_cores, raw_text, share
from propter.neural.layers.order import ORDERS, order_chances
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime
from propter.pipeline import prepare
from propter.reasoners.time import mark_time
from propter.reasoners.time.closure import Closure
from propter.text.document import Document


def matres(data: Path, _split: str, runtime: Runtime) -> Figures:
    return order_figures(read_matres(data), runtime)


def eventstoryline(data: Path, split: str, runtime: Runtime) -> Figures:
    return order_figures(read_eventstoryline(data, split), runtime)


def order_figures(examples: list[Example], runtime: Runtime) -> Figures:
    """MATRES's measure: the pairs are given, and "vague" counts as no relation."""
    found = on_all_cores(lambda example: _orders(example, runtime), examples)
    pairs = [
        (order, probe.label)
        for orders, example in zip(found, examples, strict=True)
        for order, probe in zip(orders, example.probes, strict=True)
    ]
    right = [order == label for order, label in pairs]
    scale = 2 * len(pairs) / (len(pairs) + sum(bool(label) for _, label in pairs))
    low, high = interval(right)
    return {
        "precision": share(right),
        "recall": share(order == label for order, label in pairs if label),
        "F1": scale * share(right),
        "F1 low": scale * low,
        "F1 high": scale * high,
        "F1 of the text's order": scale * share(label == "before" for _, label in pairs),
    }


def meantime(data: Path, split: str, runtime: Runtime) -> Figures:
    """TempEval-3's measures. The dateline, which gives a story its date, is left out."""
    gold = [example.document for example in read_timed_stories(data, split)]
    found = on_all_cores(lambda each: _marked(each, runtime).document, gold)
    matches, tenses, count = [], [], 0
    for own, wanted in zip(found, gold, strict=True):
        dateline = wanted.blocks[1].span
        mine, theirs = (
            [time for time in each.times if not dateline.overlaps(time.span)]
            for each in (own, wanted)
        )
        count += len(mine) + len(theirs)
        for time in theirs:
            if other := next((each for each in mine if each.span.overlaps(time.span)), None):
                mine.remove(other)
                matches.append((other, time))
        by_head = {tense.head: tense for tense in own.tenses}
        tenses += [(by_head[each.head], each) for each in wanted.tenses if each.head in by_head]
    return {
        "relaxed F1": 200 * len(matches) / count,
        **{
            f"{name} F1": 200 * sum(one[field] == other[field] for one, other in matches) / count
            for field, name in enumerate(("strict", "type", "value"))
        },
        "tense": share(one.tense == other.tense for one, other in tenses),
        "aspect": share((one.aspect or "simple") == other.aspect for one, other in tenses),
    }


def _marked(gold: Document, runtime: Runtime) -> Reading:
    document = raw_text(gold)
    document.date = gold.date
    reading, _ = prepare(document, runtime)
    mark_time(reading)
    return reading


def _orders(example: Example, runtime: Runtime) -> list[str]:
    """What follows from the text's own words and dates, or else the head's choice."""
    reading = _marked(example.document, runtime)
    closure = Closure(reading.document)
    first = reading.heads_of(probe.first for probe in example.probes)
    second = reading.heads_of(probe.second for probe in example.probes)
    chances = order_chances(reading, np.minimum(first, second), np.maximum(first, second))
    chances[first > second] = chances[first > second][:, [1, 0, 2]]
    orders = []
    for one, other, row in zip(first, second, chances, strict=True):
        ends = reading.spans[one], reading.spans[other]
        is_before, is_after = closure.begins_before(*ends), closure.begins_before(*ends[::-1])
        orders.append("before" if is_before else "after" if is_after else ORDERS[row.argmax()])
    return orders
