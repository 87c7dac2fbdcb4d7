"""Implicit arguments from raw text: every method on one reading, and null instantiations."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from propter.corpora.examples import Example
from propter.corpora.explained import read_explained
from propter.corpora.framenet import read_full_text
from propter.corpora.overlap import RIGHT, token_f1
from propter.corpora.role_uses import read_frame_files
from propter.corpora.semeval import read_semeval
from propter.evaluation.measures import Figures, on_all_cores, raw_text, share
from propter.neural.layers.fillers import ROLES
from propter.neural.matching import Section
from propter.neural.runtime import Runtime
from propter.pipeline import prepare
from propter.reasoners.implicit.gaps import find_gaps
from propter.reasoners.implicit.knowledge import Knowledge, shipped_knowledge
from propter.reasoners.implicit.resolve import Proposal, accepted, mark_missing, propose
from propter.reasoners.implicit.scene import Scene
from propter.settings import METHODS
from propter.text.document import Document, Span

Tally = Counter[tuple[str, bool]]  # roles wanted, found and right, by whether of a noun


def read_scene(gold: Document, runtime: Runtime) -> tuple[Scene, list[Section]]:
    document = raw_text(gold)
    document.sources["causes"] = "none"  # no method needs them
    reading, sections = prepare(document, runtime)
    return Scene(reading, sections), sections


def event_at(scene: Scene, predicate: Span) -> int | None:
    start, end = scene.predicates.searchsorted(scene.reading.words_in(predicate)).tolist()
    return start if start < end else None


class Trial:
    """A labelled text as the model reads it, with the gaps of its labelled predicates."""

    def __init__(self, example: Example, scene: Scene, knowledge: Knowledge) -> None:
        self.scene, self.omissions = scene, example.omissions
        self.labelled = {
            event: omission
            for omission in self.omissions
            if (event := event_at(scene, omission.predicate)) is not None
        }
        self.batches = list(find_gaps(scene, knowledge, np.array(sorted(self.labelled), np.int64)))
        self._verdicts: dict[tuple[int, int, int], bool] = {}

    def fillers(self, event: int, role: int) -> tuple[Span, ...]:
        return self.labelled[event].fillers.get(ROLES[role], ())

    def is_right(self, event: int, role: int, word: int) -> bool:
        if not self.fillers(event, role):
            return False
        if (event, role, word) not in self._verdicts:
            document = self.scene.reading.document
            text = document[self.scene.filler(word, int(self.scene.predicates[event])).span]
            self._verdicts[event, role, word] = any(
                token_f1(text, document[span]) >= RIGHT for span in self.fillers(event, role)
            )
        return self._verdicts[event, role, word]

    def tally(self, proposals: Iterable[Proposal], thresholds: Iterable[float]) -> Tally:
        tally = Counter(("wanted", each.is_noun) for each in self.omissions for _ in each.fillers)
        for each in accepted(self.scene, proposals, *thresholds):
            is_noun = self.labelled[each.event].is_noun
            tally["found", is_noun] += 1
            tally["right", is_noun] += self.is_right(each.event, each.role, each.word)
        return tally


def precision_recall_f1(right: int, found: int, wanted: int) -> Figures:
    return {
        "P": 100 * right / max(found, 1),
        "R": 100 * right / max(wanted, 1),
        "F1": 200 * right / max(found + wanted, 1),
    }


def scores(tally: Tally, nouns: tuple[bool, ...] = (True, False)) -> Figures:
    counts = (sum(tally[name, each] for each in nouns) for name in ("right", "found", "wanted"))
    return precision_recall_f1(*counts)


def compare_methods(trials: list[Trial], knowledge: Knowledge) -> Figures:
    figures: Figures = {}
    for method in METHODS:
        thresholds = knowledge.parameters.thresholds[method]
        tallies = (each.tally(propose(each.batches, method), thresholds) for each in trials)
        tally: Tally = sum(tallies, Counter())
        for part, nouns in {"": (True, False), " nouns": (True,), " verbs": (False,)}.items():
            figures |= {f"{method}{part} {name}": n for name, n in scores(tally, nouns).items()}
    return figures


def trials_of(examples: list[Example], runtime: Runtime, knowledge: Knowledge) -> list[Trial]:
    return on_all_cores(
        lambda example: Trial(example, read_scene(example.document, runtime)[0], knowledge),
        [example for example in examples if example.omissions],
    )


def explained_arguments(data: Path, split: str, runtime: Runtime) -> Figures:
    knowledge = shipped_knowledge(runtime.folder)
    return compare_methods(trials_of(read_explained(data, split), runtime, knowledge), knowledge)


def semeval_arguments(data: Path, split: str, runtime: Runtime) -> Figures:
    """The task has no dev part. Its train part stands in, as nothing is fitted on it."""
    knowledge = shipped_knowledge(runtime.folder)
    examples = read_semeval(data, "train" if split == "dev" else split)
    return compare_methods(trials_of(examples, runtime, knowledge), knowledge)


def null_instantiations(data: Path, split: str, runtime: Runtime) -> Figures:
    """Over the roles that the frame files link to an element of the annotated frame.

    Targets count where the model finds a roleset with such links. Omissions that the grammar
    licenses, as of a passive's agent, are to be detected but are neither definite nor indefinite.
    """
    elements: dict[tuple[str | None, str], dict[str, str]] = defaultdict(dict)
    for link in read_frame_files(data).links:
        if link.lexicon == "FrameNet" and link.role < len(ROLES):
            elements[link.roleset, link.name.partition(".")[0]][ROLES[link.role]] = link.name
    outcomes: list[tuple[str | None, bool | None]] = []  # FrameNet's type; is ours definite?
    for gold, instances in read_full_text(data, split):
        scene = read_scene(gold, runtime)[0]
        mark_missing(scene, shipped_knowledge(runtime.folder))
        for instance in instances:
            if (number := event_at(scene, instance.target)) is not None:
                event = scene.events[number]
                ours = {each.role: each.definite for each in event.missing}
                linked = elements[event.roleset, instance.frame.lower()].items()
                outcomes += [(instance.omitted.get(name), ours.get(role)) for role, name in linked]
    detected = [(kind, definite) for kind, definite in outcomes if definite is not None]
    detection = precision_recall_f1(
        sum(bool(kind) for kind, _ in detected),
        len(detected),
        sum(bool(kind) for kind, _ in outcomes),
    )
    typed = [(kind == "DNI", ours) for kind, ours in detected if kind in ("DNI", "INI")]
    definite = share(wanted for wanted, _ in typed)
    return {f"detection {name}": value for name, value in detection.items()} | {
        "definiteness accuracy": share(wanted == ours for wanted, ours in typed),
        "definiteness majority": max(definite, 100 - definite),
    }
