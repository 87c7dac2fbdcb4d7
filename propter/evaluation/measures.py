"""The arithmetic that the suites share. Every figure is a percentage."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TypeVar

import numpy as np

from propter.neural.runtime import CORES
from propter.text.document import Document, Word

Figures = dict[str, float]
Item = TypeVar("Item")
Result = TypeVar("Result")


def share(outcomes: Iterable[bool]) -> float:
    counted = list(outcomes)
    return 100 * sum(counted) / max(len(counted), 1)


def f1(found: Collection[Hashable], wanted: Collection[Hashable]) -> float:
    return 200 * len(set(found) & set(wanted)) / max(len(found) + len(wanted), 1)


def interval(outcomes: Sequence[bool]) -> tuple[float, float]:
    """The 95% bootstrap interval of `share`."""
    samples = np.random.default_rng(0).choice(outcomes, (2000, len(outcomes)))
    low, high = np.percentile(100 * samples.mean(1), [2.5, 97.5])
    return float(low), float(high)


def raw_text(gold: Document) -> Document:
    """The text and its blocks, with no annotation."""
    return Document(gold.name, gold.text, gold.blocks)


def gold_tokens(gold: Document) -> Document:
    """The text with its words and sentences, and nothing that is said of them."""
    words = [Word(word.span) for word in gold.words]
    return replace(raw_text(gold), sentences=gold.sentences, words=words)


def on_all_cores(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with ThreadPoolExecutor(CORES) as pool:
        return list(pool.map(work, items))
