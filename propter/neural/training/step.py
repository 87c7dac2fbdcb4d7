"""From examples to losses: the encoder's pass, the model's own parse, and every objective."""

import random

import numpy as np
import torch
from torch import Tensor

from propter.corpora.examples import Example, Question
from propter.neural.layers import syntax
from propter.neural.reading import Reading
from propter.neural.training import entity_objectives, objectives, probes
from propter.neural.training.lesson import Lesson, Losses
from propter.neural.training.model import Model, encode
from propter.neural.training.why_objectives import Asked, why_losses
from propter.text.document import Span

MASKED_PIECES = 0.03
EFFECT_WORDINGS = (
    "{}",
    "{}",
    "{}",
    "What did {} lead to?",
    "What happened because {}?",
    "effects of {}",
)
WORDS_PER_QUESTION = 45
WEIGHTS = {
    **{"upos": 0.6, "features": 0.4, "lemma": 0.4, "sentence": 2, "arc": 1.5, "relation": 1.2},
    **{"predicate": 1.5, "labelled predicate": 0.1, "roleset": 0.4, "role": 1.4},
    **{"unit": 3, "connective": 5, "sense": 1.2, "first": 0.1, "second": 0.1, "unmarked": 0.2},
    **{"argument edges": 0.1, "mention": 0.5, "mention edges": 0.05, "coreference": 0.7},
    **{"preposition": 2, "filler": 0.7, "order": 0.7, "rhetoric": 0.6, "meaning": 1.5},
    **{"link": 0.4, "no link": 0.4, "kind": 0.15, "match": 0.3, "answer": 0.4},
    **{"cause edges": 0.15, "effect edges": 0.05},
}
OBJECTIVES = (
    objectives.tag_losses,
    objectives.tree_losses,
    objectives.role_losses,
    objectives.discourse_losses,
    entity_objectives.mention_losses,
    entity_objectives.coreference_losses,
    entity_objectives.filler_losses,
    probes.order_losses,
    probes.rhetoric_losses,
)


def read_afresh(model: Model, readings: list[Reading]) -> list[Tensor]:
    """The states of each reading from the encoder in training, with a few pieces masked."""
    windows = [window for reading in readings for window in reading.windows(model.cutter)]
    for window in windows:
        masked = (np.random.random(len(window.pieces)) < MASKED_PIECES) & (window.shapes > 0)
        window.pieces[masked] = model.cutter.mask
    return list(torch.split(encode(model.encoder, windows), [len(reading) for reading in readings]))


def prepare(model: Model, example: Example, reading: Reading, states: Tensor) -> Lesson:
    """Later heads learn from the model's own parse, as that is what they will be given."""
    reading.states = states.detach().numpy()
    syntax.tag(reading)
    syntax.parse(reading)
    return Lesson(model, example, reading, states)


def lesson_losses(lesson: Lesson, asked: list[Asked]) -> Losses:
    losses = why_losses(lesson, asked)
    for objective in OBJECTIVES:
        losses |= objective(lesson)
    return losses


def total(losses: Losses) -> Tensor:
    return torch.stack([WEIGHTS[name] * loss for name, loss in losses.items()]).sum()


def weight(lesson: Lesson) -> float:
    """Losses are means, so a lesson counts by its words, or by its questions if it has any."""
    return WORDS_PER_QUESTION * len(lesson.example.questions) or len(lesson.reading)


def about_effects(example: Example, cause: Span) -> Question:
    """What `effects` is asked: the same head must find a cause from a few of its words."""
    words = example.document[cause].split()
    kept = [word for word in words[: random.randint(4, 10)] if random.random() > 0.1] or words
    return Question((random.choice(EFFECT_WORDINGS).format(" ".join(kept)),), "mention", cause)


def word_questions(
    model: Model, example: Example, strays: list[str]
) -> list[tuple[Question, Reading]]:
    """One wording of each question. One asked of another document is added, as having no event."""
    questions = [question for question in example.questions if question.wordings]
    if questions and strays:
        questions.append(Question((random.choice(strays),), "absent"))
    if causes := [cause for question in questions for cause in question.causes]:
        questions += [about_effects(example, cause) for cause in random.choices(causes, k=2)]
    return [(each, Reading.of_line(random.choice(each.wordings), model)) for each in questions]


def teach(
    model: Model, batch: list[tuple[Example, Reading]], strays: list[str]
) -> list[tuple[Lesson, Losses]]:
    questions = [word_questions(model, example, strays) for example, _ in batch]
    readings = [reading for _, reading in batch] + [r for each in questions for _, r in each]
    states = dict(zip(readings, read_afresh(model, readings), strict=True))
    taught = []
    for (example, reading), own in zip(batch, questions, strict=True):
        lesson = prepare(model, example, reading, states[reading])
        asked = [Asked(question, wording.forms, states[wording]) for question, wording in own]
        taught.append((lesson, lesson_losses(lesson, asked)))
    return taught
