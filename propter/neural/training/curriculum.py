"""Which corpora training reads, how much of each, and in what portions."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from propter.corpora import causal, chronologies, ewt, explained, gum, meantime, nominals
from propter.corpora.examples import Example
from propter.text.document import Span

LETTERS_PER_WORD = 5.3


@dataclass(frozen=True)
class Corpus:
    read: Callable[[Path, Path], list[Example]]  # from the data folder and that of our labels
    early: float  # its share of the words at the start of a run,
    late: float  # and at the end: causes need the parser, so they come in as that improves
    portion: int  # the most words read together


def our(name: str) -> Callable[[Path, Path], list[Example]]:
    return lambda data, labels: explained.read_labels(data, labels / f"{name}.jsonl")


CORPORA = {
    "ewt": Corpus(lambda data, _: ewt.read_joined(data, "train"), 48, 14, 260),
    "gum": Corpus(lambda data, _: gum.read_gum(data, "train"), 26, 11, 420),
    "explained": Corpus(our("explained"), 4, 14, 750),
    "reports": Corpus(our("reports"), 2, 17, 750),
    "encyclopedia": Corpus(our("encyclopedia"), 2, 10, 750),
    "written": Corpus(our("written"), 1, 17, 750),
    "stories": Corpus(our("stories"), 0.5, 5, 750),
    "fairytaleqa": Corpus(lambda data, _: causal.read_fairytales(data, "train"), 1, 9, 400),
    "causal-news": Corpus(lambda data, _: causal.read_causal_news(data, "train"), 3, 0.5, 400),
    "because": Corpus(lambda data, _: causal.read_because(data), 1, 0.2, 400),
    "tne": Corpus(lambda data, _: nominals.read_tne(data, "train"), 5, 1.5, 400),
    "qanom": Corpus(lambda data, _: nominals.read_qanom(data, "train"), 2, 0.4, 400),
    "meantime": Corpus(lambda data, _: meantime.read_meantime(data), 1, 0.6, 400),
    "order": Corpus(
        lambda data, labels: chronologies.read_chronologies(data, labels, "train"), 1, 3, 400
    ),
}


def portions(example: Example, words: int) -> list[Example]:
    """The example in even parts, cut at other sentences (or else blocks) each time."""
    document = example.document
    units = document.sentences or [block.span for block in document.blocks if block.kind != "code"]
    if not units:
        return []
    count = round(sum(end - start for start, end in units) / LETTERS_PER_WORD / words + 0.3)
    if count <= 1:
        return [example]
    step, shift = len(units) / count, random.uniform(-0.3, 0.3)
    cuts = sorted({0, *(round((part + shift) * step) for part in range(1, count)), len(units)})
    return [
        example.crop(Span(units[start].start, units[end - 1].end)) for start, end in pairwise(cuts)
    ]


def endless(examples: list[Example], words: int) -> Iterator[Example]:
    """Pass after pass over a corpus, each in a new order."""
    while True:
        parts = [part for example in examples for part in portions(example, words)]
        random.shuffle(parts)
        yield from (
            part
            for part in parts
            if part.document.words or part.questions or part.probes or part.omissions
        )


class Curriculum:
    def __init__(self, corpora: dict[str, list[Example]]) -> None:
        self.streams = {
            name: endless(each, CORPORA[name].portion) for name, each in corpora.items()
        }
        self.owed = dict.fromkeys(corpora, 0.0)

    def next_corpus(self) -> str:
        return max(self.owed, key=lambda name: self.owed[name])

    def record(self, name: str, words: int, lateness: float) -> None:
        """Notes that so many words of a corpus were read. `lateness` runs from 0 to 1."""
        shares = {
            each: CORPORA[each].early * (1 - lateness) + CORPORA[each].late * lateness
            for each in self.owed
        }
        for each, share in shares.items():
            self.owed[each] += words * (share / sum(shares.values()) - (each == name))
