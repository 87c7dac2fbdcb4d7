"""Trains some heads further on the frozen int8 encoder, whose states are read only once.

Joint training passes over each text a few times, which is too few for the heads with sparse
labels. Here a pass takes seconds, and coreference sees whole documents.
"""

import logging
import random
from collections.abc import Callable
from multiprocessing import get_context
from statistics import mean
from typing import NamedTuple

import torch

from propter.corpora.examples import Example
from propter.errors import PropterError
from propter.neural.analysis import parsed
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime
from propter.neural.training.curriculum import portions
from propter.neural.training.entity_objectives import coreference_losses, filler_losses
from propter.neural.training.lesson import Lesson, Losses
from propter.neural.training.model import Model
from propter.neural.training.objectives import role_losses
from propter.neural.training.step import total
from propter.neural.training.tuning import update

RATE = 7e-4
BATCH_LABELS = 24


class Drill(NamedTuple):
    heads: tuple[str, ...]
    objective: Callable[[Lesson], Losses]
    labels: Callable[[Example], int]  # how many an example has for these heads
    portion: int  # words
    passes: int


# Each list runs in a process of its own. No two drills share a head.
DRILLS = (
    [Drill(("fillers",), filler_losses, lambda example: len(example.omissions), 1200, 8)],
    [
        Drill(("roles", "rolesets"), role_losses, lambda each: len(each.document.events), 400, 4),
        Drill(
            ("coreference",),
            coreference_losses,
            lambda example: len(example.chains) * bool(example.document.words),
            2000,
            4,
        ),
    ],
)

log = logging.getLogger(__name__)


def frozen_lessons(
    model: Model, runtime: Runtime, examples: list[Example], drill: Drill
) -> list[Lesson]:
    lessons = []
    for example in filter(drill.labels, examples):
        for part in filter(drill.labels, portions(example, drill.portion)):
            reading = parsed(Reading(part.document, runtime), runtime)
            lessons.append(Lesson(model, part, reading, torch.from_numpy(reading.states)))
    return lessons


def practise(model: Model, lessons: list[Lesson], drill: Drill) -> None:
    weights = [weight for name in drill.heads for weight in model.heads[name].parameters()]
    optimiser = torch.optim.AdamW([{"params": weights, "peak": RATE}], fused=True)
    model.train()
    for number in range(drill.passes):
        random.shuffle(lessons)
        history, labels = [], 0
        for place, lesson in enumerate(lessons):
            loss, count = total(drill.objective(lesson)), drill.labels(lesson.example)
            torch.autograd.backward(loss * count / BATCH_LABELS)
            history.append(loss.item())
            if (labels := labels + count) >= BATCH_LABELS:
                progress = (number + place / len(lessons)) / drill.passes
                update(optimiser, min(20 * progress, 1 - progress))
                labels = 0
        log.info("%s, pass %d: %.3f", drill.heads[0], number + 1, mean(history))


def retune(model: Model, open_runtime: Callable[[], Runtime], examples: list[Example]) -> None:
    """`open_runtime` loads the export of this model; each process needs threads of its own."""

    def work(drills: list[Drill]) -> None:
        random.seed(0)
        runtime = open_runtime()
        for drill in drills:
            practise(model, frozen_lessons(model, runtime, examples, drill), drill)

    model.share_memory()
    processes = [get_context("fork").Process(target=work, args=[each]) for each in DRILLS]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    if any(process.exitcode for process in processes):
        raise PropterError("Training the heads failed. The same command starts that stage again.")
