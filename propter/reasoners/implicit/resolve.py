"""Fills `Event.missing`: which core roles are left out, whether definitely, and their fillers."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from propter.neural.arrays import Array, Pairs
from propter.neural.layers.fillers import ROLES
from propter.reasoners.implicit.gaps import Gaps, find_gaps
from propter.reasoners.implicit.impar import by_impar
from propter.reasoners.implicit.implications import by_implication
from propter.reasoners.implicit.knowledge import Knowledge
from propter.reasoners.implicit.learnt import by_learnt_model
from propter.reasoners.implicit.naive_bayes import by_naive_bayes
from propter.reasoners.implicit.prototypes import by_prototype
from propter.reasoners.implicit.scene import NONE, Scene
from propter.settings import Method
from propter.text.document import MissingRole

EXPECTED = 0.2  # a role with no filler counts as left out from this expectancy on


class Proposal(NamedTuple):
    """A method's best filler for a gap, before any threshold."""

    event: int
    role: int
    slot: str
    expectancy: float
    word: int
    confidence: float


def by_nearness(gaps: Gaps) -> tuple[Array, Array]:
    """The last mention before the predicate."""
    distance = np.abs(gaps.words_back)
    return gaps.best(1 / (1 + distance / 10), gaps.is_free_mention & (gaps.words_back > 0))


PUBLISHED: dict[Method, Callable[[Gaps], tuple[Array, Array]]] = {
    "nearest": by_nearness,
    "prototypes": by_prototype,
    "impar": by_impar,
    "implications": by_implication,
    "naive-bayes": by_naive_bayes,
}


def propose(batches: Iterable[tuple[Gaps, Pairs]], method: Method) -> Iterator[Proposal]:
    for gaps, pairs in batches:
        choice = by_learnt_model(gaps, pairs) if method == "learnt" else PUBLISHED[method](gaps)
        numbers = (each.tolist() for each in (gaps.expectancy, *choice))
        yield from map(Proposal, gaps.events.tolist(), gaps.roles.tolist(), gaps.slots, *numbers)


def accepted(
    scene: Scene, proposals: Iterable[Proposal], least_expectancy: float, least_confidence: float
) -> list[Proposal]:
    """Those that pass the thresholds. An entity gets one role in an event: the surest."""
    taken: dict[tuple[int, int], Proposal] = {}
    for each in sorted(proposals, key=lambda each: (-each.confidence, -each.expectancy)):
        is_sure = each.expectancy >= least_expectancy and each.confidence >= least_confidence
        if is_sure and each.word != NONE:
            taken.setdefault((each.event, scene.referent[each.word]), each)
    return list(taken.values())


def mark_missing(scene: Scene, knowledge: Knowledge, method: Method = "learnt") -> None:
    """A role is definite if FrameNet's omissions of it mostly are, or if its filler is likely."""
    for event in scene.reading.document.events:
        event.missing = []
    proposals = list(propose(find_gaps(scene, knowledge, np.arange(len(scene.events))), method))
    filled = set(accepted(scene, proposals, *knowledge.parameters.thresholds[method]))
    for number, own in groupby(proposals, key=lambda each: each.event):
        missing = scene.events[number].missing
        for each in own:
            role = MissingRole(ROLES[each.role], knowledge.definiteness(each.slot) >= 0.5)
            if each in filled:
                filler = scene.filler(each.word, int(scene.predicates[number]))
                confidence = round(min(each.confidence, 1.0), 3)
                is_definite = role.definite or confidence >= 0.5
                missing.append(MissingRole(role.role, is_definite, filler, confidence, method))
            elif each.expectancy >= EXPECTED:
                missing.append(role)
