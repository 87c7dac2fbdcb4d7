"""Every suite by name, with the splits that its data has."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from propter.evaluation import discourse, sentences, why
from propter.evaluation.measures import Figures
from propter.neural.runtime import Runtime


class Suite(NamedTuple):
    run: Callable[[Path, str, Runtime], Figures]
    splits: tuple[str, ...] = ("dev", "test")


SUITES = {
    "ewt": Suite(sentences.ewt_syntax),
    "gum": Suite(sentences.gum_syntax),
    "roles": Suite(sentences.semantic_roles),
    "discourse": Suite(discourse.gum_discourse),
    "why": Suite(partial(why.why_questions, "explained"), ("dev",)),
    "fairytaleqa": Suite(partial(why.why_questions, "fairytaleqa")),
    "squadshifts": Suite(partial(why.why_questions, "squadshifts"), ("dev",)),
}
