"""What every objective works with: an example, the model's states for it, and its own parse."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from propter.corpora.examples import Example
from propter.neural.arrays import IMPOSSIBLE, Array, Pairs
from propter.neural.reading import Reading
from propter.neural.training.model import Model

IGNORED = -100
Losses = dict[str, Tensor]


@dataclass
class Lesson:
    model: Model
    example: Example
    reading: Reading
    states: Tensor

    def score(self, name: str, pairs: Pairs, *by_word: Array) -> Tensor:
        inputs = pairs.left, pairs.right, pairs.features, *by_word
        return self.model.scores(name, self.states, *inputs)


def classify(scores: Tensor, labels: Array | list[int]) -> Tensor:
    """Mean cross-entropy; nought where every label is `IGNORED`."""
    wanted = torch.as_tensor(labels)
    counted = (wanted != IGNORED).sum().clamp(min=1)
    return functional.cross_entropy(scores, wanted, reduction="sum") / counted


def decide(scores: Tensor, truths: Array | list[bool]) -> Tensor:
    return functional.binary_cross_entropy_with_logits(scores, torch.as_tensor(truths).float())


def tabulate(pairs: Pairs, scores: Tensor) -> Tensor:
    """As `Pairs.table`, keeping the gradient."""
    places = torch.from_numpy(pairs.table(np.arange(len(pairs.group)), -1))
    return scores[places].masked_fill(places < 0, IMPOSSIBLE)


def credit(log_chances: Tensor, rewards: Array) -> Tensor:
    """For each row, the log of the reward to be expected from its choice."""
    return (log_chances + torch.from_numpy(np.log(rewards + 1e-30)).float()).logsumexp(-1)


def choose(scores: Tensor, rewards: Array) -> Tensor:
    """Loss for rows with one or more rewarded choices. Rows with none are left out."""
    kept = np.flatnonzero(rewards.any(1))
    return -credit(scores[kept].log_softmax(1), rewards[kept]).sum() / max(len(kept), 1)
