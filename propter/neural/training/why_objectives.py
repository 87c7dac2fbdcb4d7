"""The losses for causal links, and for matching a question to its event."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad
from torch.nn.utils.rnn import pad_sequence

from propter.corpora.examples import Question
from propter.neural.arrays import Array, Pairs
from propter.neural.layers.causes import (
    EXPLICIT,
    LINK,
    cause_pairs,
    clause_heads,
    event_heads,
    phrase_reach,
)
from propter.neural.layers.edges import SpanKind
from propter.neural.matching import AS_CAUSE, ASKED, UNCAUSED, spellings, zones
from propter.neural.reading import Reading
from propter.neural.training.lesson import Lesson, Losses, choose, credit, decide, tabulate
from propter.neural.training.objectives import edge_loss
from propter.text.document import Span

NEAR_MISS = 0.05  # the reward for another word of the right span than its head
LESSER_CAUSE = 0.4  # the reward for an acceptable cause that is not the best
UNASKED = 0.06  # how far an event that no label names counts as having no cause


class Asked(NamedTuple):
    question: Question
    forms: list[str]
    states: Tensor


def span_rewards(reading: Reading, spans: tuple[Span, ...], events: Array) -> Array:
    """What each word is worth as the head of one of these spans, which come best first."""
    rewards = np.zeros(len(reading))
    for rank, span in enumerate(spans):
        start, end = reading.words_in(span)
        worth = np.full(end - start, NEAR_MISS)
        worth[(reading.trees.depth[start:end] + 100 * ~events[start:end]).argmin()] = 1
        worth *= LESSER_CAUSE if rank else 1
        rewards[start:end] = np.maximum(rewards[start:end], worth)
    return rewards


class WhyLesson:
    def __init__(self, lesson: Lesson, events: Array) -> None:
        self.lesson, self.reading, self.is_event = lesson, lesson.reading, events
        self.events = np.flatnonzero(events)
        self.pairs: Pairs = cause_pairs(
            self.reading, self.events, events, clause_heads(self.reading.trees)
        )
        self.scores = lesson.score("causes", self.pairs, phrase_reach(self.reading.trees))
        self.causes = self.pairs.table(self.pairs.right, 0)
        self.itself = self.pairs.table(self.pairs.left == self.pairs.right, 0)
        self.real = self.pairs.table(self.pairs.left != self.pairs.right, 0)
        self.links = tabulate(self.pairs, self.scores[:, LINK]).log_softmax(1)

    def effect_rewards(self, question: Question) -> Array:
        spans = (question.effect,) if question.effect else ()
        return span_rewards(self.reading, spans, self.is_event)[self.events]

    def cause_rewards(self, question: Question) -> Array:
        """A table of events by their possible causes."""
        rewards = span_rewards(self.reading, question.causes, self.is_event)
        return np.asarray(rewards[self.causes] * self.real)

    def link_losses(self) -> Losses:
        rows, rewards, kinds = [], [], []
        unasked = np.ones(len(self.events), bool)
        for question in self.lesson.example.questions:
            effect = self.effect_rewards(question)
            if effect.any():
                rows.append(row := int(effect.argmax()))
                rewards.append(
                    (self.cause_rewards(question) if question.causes else self.itself)[row]
                )
                kinds.append(question.kind)
                unasked[row] = False
        if not rows:
            return {}
        wanted = np.array(rewards)
        losses = {"link": choose(self.links[rows], wanted)}
        if "causes" in self.reading.document.sources:
            silence = credit(self.links[np.flatnonzero(unasked)], self.itself[unasked])
            losses["no link"] = -UNASKED * silence.sum() / (len(rows) + 2)
        known = np.isin(kinds, ("explicit", "implicit")) & wanted.any(1)
        if known.any():
            explicit = tabulate(self.pairs, self.scores[:, EXPLICIT])[rows, wanted.argmax(1)]
            losses["kind"] = decide(
                explicit[torch.from_numpy(known)], (np.array(kinds) == "explicit")[known]
            )
        return losses

    def match_losses(self, asked: list[Asked]) -> Losses:
        lesson, model = self.lesson, self.lesson.model
        spelt = [torch.from_numpy(spellings(each.forms)) for each in asked]
        scores = model.scores(
            "match",
            pad_sequence([each.states for each in asked], batch_first=True),
            pad_sequence(spelt, batch_first=True, padding_value=-1),
            model.scores("keys", lesson.states),
            spellings(self.reading.forms),
            self.events,
            zones(self.reading.trees, self.events),
        )
        questions = [each.question for each in asked]
        absent = np.array([[each.kind == "absent"] for each in questions])
        effects = np.array([self.effect_rewards(each) for each in questions])
        # A reply is an event with a cause or with none. Any event will do that leads to a right
        # cause, as an effect may be told more than once. The last choice is "no such event".
        as_cause = scores[:, :, AS_CAUSE].index_select(
            1, torch.from_numpy(self.events.searchsorted(self.causes).ravel())
        )
        adjustments = torch.where(
            torch.from_numpy(self.itself),
            scores[:, :, UNCAUSED, None],
            as_cause.view(len(asked), *self.causes.shape),
        )
        replies = scores[:, :, ASKED, None] + self.links + adjustments
        rewards = np.array(
            [
                (self.cause_rewards(each) if each.causes else self.itself * effect[:, None]).ravel()
                * (each.kind != "mention")
                for each, effect in zip(questions, effects, strict=True)
            ]
        )
        return {
            "match": choose(pad(scores[:, :, ASKED], (0, 1)), np.c_[effects, absent]),
            "answer": choose(pad(replies.flatten(1), (0, 1)), np.c_[rewards, absent]),
        }


def why_losses(lesson: Lesson, asked: list[Asked]) -> Losses:
    events = event_heads(lesson.reading.trees)
    if not lesson.example.questions or not events.any():
        return {}
    why = WhyLesson(lesson, events)
    losses = why.link_losses() | (why.match_losses(asked) if asked else {})
    questions = lesson.example.questions
    links = [(each.effect, cause) for each in questions if each.effect for cause in each.causes]
    if links:
        effects, causes = map(list, zip(*links, strict=True))
        losses["cause edges"] = edge_loss(lesson, causes, effects, SpanKind.CAUSE)
        losses["effect edges"] = edge_loss(lesson, effects, causes, SpanKind.EFFECT)
    return losses
