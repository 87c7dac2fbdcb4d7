"""The RST parser's networks: a few members side by side, whose scores are averaged."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from propter.neural.layers.rhetoric_labels import LABELS
from propter.neural.layers.stretches import NODE_FEATURES, SPLIT_WIDTH, UNIT_FEATURES, UNIT_STATES
from propter.neural.training.encoder import WIDTH
from propter.neural.training.heads import CATEGORIES

UNIT_WIDTH, LABEL_WIDTH = 192, 128
DROPOUT, INPUT_DROPOUT = 0.3, 0.4


class Categories(nn.Module):
    """Columns of categories as the sum of a vector for each."""

    def __init__(self, count: int, width: int) -> None:
        super().__init__()
        self.count = count
        self.table = nn.Parameter(0.05 * torch.randn(count * CATEGORIES, width))

    def forward(self, features: Tensor) -> Tensor:
        rows = features + torch.arange(self.count) * CATEGORIES
        if self.training:  # the same, and much faster, but it exports as a loop
            return functional.embedding_bag(rows, self.table, mode="sum")
        return self.table[rows].sum(1)


class UnitEncoder(nn.Module):
    """A vector for each unit, in the context of its stretch."""

    def __init__(self) -> None:
        super().__init__()
        self.states = nn.Linear(UNIT_STATES * WIDTH, UNIT_WIDTH)
        self.features = Categories(UNIT_FEATURES, UNIT_WIDTH)
        self.lstm = nn.LSTM(UNIT_WIDTH, UNIT_WIDTH // 2, bidirectional=True)
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, states: Tensor, features: Tensor) -> Tensor:
        states = functional.dropout(states, INPUT_DROPOUT, self.training)
        own = self.dropout(functional.gelu(self.states(states) + self.features(features)))
        vectors: Tensor = own + self.dropout(self.lstm(own[:, None])[0][:, 0])
        return vectors


class NodeScorer(nn.Module):
    """Scores for nodes. `prepare` does all that is costly, once a unit and not once a node."""

    PARTS = 10

    def __init__(self, width: int, outputs: int) -> None:
        super().__init__()
        self.width = width
        self.parts = nn.Linear(UNIT_WIDTH, self.PARTS * width)
        self.features = Categories(NODE_FEATURES, width)
        self.output = nn.Sequential(nn.ReLU(), nn.Dropout(DROPOUT), nn.Linear(width, outputs))

    def prepare(self, units: Tensor) -> Tensor:
        """Tables with a row a unit: running totals with and without it, then its other parts."""
        parts = self.parts(units).view(-1, self.PARTS, self.width)
        totals = parts[:, :2].cumsum(0)
        return torch.cat([totals, totals - parts[:, :2], parts[:, 2:]], 1).transpose(0, 1)

    def forward(self, parts: Tensor, nodes: Tensor, features: Tensor, member: int = 0) -> Tensor:
        """`parts` may hold those of several members: picking rows is cheaper than slicing."""
        start, split, end, left, right = nodes.unbind(1)
        last_left, last_right = split - 1, end - 1
        places = [last_left, last_right, start, split]  # for the means
        places += [left, right, start, last_left, split, last_right, left, right]
        tables = member * len(places) + torch.arange(len(places))
        rows = torch.stack(places) + tables[:, None] * parts.size(-2)
        flat = parts.reshape(-1, self.width).index_select(0, rows.flatten())
        picked = flat.view(len(places), -1, self.width)
        sums, before, factors, terms = torch.split(picked, [2, 2, 2, 6])
        means = (sums - before) / torch.stack([split - start, end - split])[..., None]
        hidden = means.sum(0) + terms.sum(0) + factors[0] * factors[1]
        scores: Tensor = self.output(hidden / 2 + self.features(features))
        return scores


class Member(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.units = UnitEncoder()
        self.splits = NodeScorer(SPLIT_WIDTH, 1)
        self.labels = NodeScorer(LABEL_WIDTH, len(LABELS))


class Preparer(nn.Module):
    """What `NodeScorer.prepare` gives for each member: for splits, then for labels."""

    def __init__(self, members: list[Member]) -> None:
        super().__init__()
        self.registered, self.members = nn.ModuleList(members), members

    def forward(self, states: Tensor, features: Tensor) -> Tensor:
        parts = []
        for member in self.members:
            units = member.units(states, features)
            parts.append(torch.cat([member.splits.prepare(units), member.labels.prepare(units)], 2))
        return torch.stack(parts)


class Average(nn.Module):
    def __init__(self, scorers: list[NodeScorer]) -> None:
        super().__init__()
        self.scorers = nn.ModuleList(scorers)

    def forward(self, parts: Tensor, nodes: Tensor, features: Tensor) -> Tensor:
        scores = [scorer(parts, nodes, features, at) for at, scorer in enumerate(self.scorers)]
        return torch.stack(scores).mean(0)
