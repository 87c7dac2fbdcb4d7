"""Every suite by name, with the splits that its data has."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from propter.evaluation import (
    centering,
    coreference,
    discourse,
    implicit,
    linking,
    rhetoric,
    sentences,
    time,
    traps,
    why,
)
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
    "ontogum": Suite(coreference.ontogum),
    "litbank": Suite(coreference.litbank),
    "gap": Suite(coreference.gap),
    "winobias": Suite(coreference.winobias),
    "centering": Suite(centering.gum_centering),
    "rhetoric": Suite(rhetoric.gum_rhetoric),
    "matres": Suite(time.matres, ("test",)),
    "meantime": Suite(time.meantime),
    "eventstoryline": Suite(time.eventstoryline, ("dev",)),
    "implicit": Suite(implicit.explained_arguments, ("dev",)),
    "semeval": Suite(implicit.semeval_arguments, ("test",)),
    "framenet": Suite(implicit.null_instantiations),
    "why": Suite(partial(why.why_questions, "explained"), ("dev",)),
    "fairytaleqa": Suite(partial(why.why_questions, "fairytaleqa")),
    "squadshifts": Suite(partial(why.why_questions, "squadshifts"), ("dev",)),
    "traps": Suite(traps.false_causes),
    "linking": Suite(linking.gum_linking),
    "namesakes": Suite(linking.namesakes),
}
