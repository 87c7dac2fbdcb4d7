"""Trains the head that orders events, on the frozen states of the exported encoder."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from propter.corpora.chronologies import read_chronologies
from propter.corpora.eventstoryline import read_eventstoryline
from propter.corpora.examples import Example
from propter.corpora.meantime import read_meantime
from propter.neural.analysis import parsed
from propter.neural.layers.order import ORDER_FEATURES, ORDERS, order_inputs, probed_verbs
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime
from propter.neural.training.export import pairs, sample
from propter.neural.training.heads import PairScorer

MEMBERS, MEMBER_WIDTH = 4, 24  # a committee is better calibrated than one wide head
EPOCHS, BATCH, RATE, DECAY, STATE_DROPOUT = 7, 64, 2e-3, 0.1, 0.5


class Lessons(NamedTuple):
    left: Tensor  # states
    right: Tensor
    features: Tensor
    labels: Tensor

    def inputs(self, chosen: Tensor | slice = slice(None)) -> tuple[Tensor, ...]:
        states = torch.cat([self.left[chosen], self.right[chosen]])
        return states, *torch.arange(len(states)).chunk(2), self.features[chosen]


class OrderHead(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.members = nn.ModuleList(
            PairScorer(ORDER_FEATURES, len(ORDERS), MEMBER_WIDTH) for _ in range(MEMBERS)
        )
        self.temperature = 1.0

    def forward(self, states: Tensor, left: Tensor, right: Tensor, features: Tensor) -> Tensor:
        scores = [member(states, left, right, features) for member in self.members]
        return torch.stack(scores).mean(0) / self.temperature


def fit(data: Path, labels: Path, runtime: Runtime) -> None:
    """Writes order.onnx beside the encoder. The held-out labels set how confident it is."""
    training = [
        *read_chronologies(data, labels, "train"),
        *read_meantime(data),
        *read_eventstoryline(data, "train"),
    ]
    head = trained(lessons_of(training, runtime))
    calibrate(head, lessons_of(read_chronologies(data, labels, "dev"), runtime))
    export(head, runtime.folder / "order.onnx")


def lessons_of(examples: Iterable[Example], runtime: Runtime) -> Lessons:
    parts = []
    for example in examples:
        reading = parsed(Reading(example.document, runtime), runtime)
        left, right, labels = probed_verbs(reading, example.probes)
        if len(labels):
            states, left, right, features = order_inputs(reading, left, right)
            parts.append((states[left], states[right], features, labels))
    return Lessons(*(torch.from_numpy(np.concatenate(part)) for part in zip(*parts, strict=True)))


def trained(lessons: Lessons) -> OrderHead:
    torch.manual_seed(0)
    head = OrderHead()
    for member in head.members:
        optimizer = torch.optim.AdamW(member.parameters(), RATE, weight_decay=DECAY)
        batches = [
            batch
            for _ in range(EPOCHS)
            for batch in torch.split(torch.randperm(len(lessons.labels)), BATCH)
        ]
        schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, len(batches))
        for batch in batches:
            states, *rest = lessons.inputs(batch)
            scores = member(functional.dropout(states, STATE_DROPOUT), *rest)
            optimizer.zero_grad()
            torch.autograd.backward(functional.cross_entropy(scores, lessons.labels[batch]))
            optimizer.step()
            schedule.step()
    return head.eval()


def calibrate(head: OrderHead, lessons: Lessons) -> None:
    """Never makes it bolder: the held-out set is small."""
    with torch.no_grad():
        scores = head(*lessons.inputs())
    head.temperature = min(
        np.linspace(1, 4, 31).tolist(),
        key=lambda each: float(functional.cross_entropy(scores / each, lessons.labels)),
    )


def export(head: OrderHead, path: Path) -> None:
    inputs = pairs(ORDER_FEATURES)
    axes = {f"input{number}": {0: str(shape[0])} for number, (_, shape) in enumerate(inputs)}
    with warnings.catch_warnings(action="ignore"):  # of the tracer's age
        torch.onnx.export(
            head,
            tuple(sample(*each) for each in inputs),
            path,
            input_names=list(axes),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
