"""The kinds of head that stand on the encoder. Each takes word states and gives scores."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from propter.neural.arrays import IMPOSSIBLE
from propter.neural.layers.roles import ROLESET_CHOICES
from propter.neural.training.encoder import WIDTH, span_means

CATEGORIES = 64  # the values that a feature column may take
FEATURE_WIDTH = 16
DROPOUT = 0.15


def projection(width: int, inputs: int = WIDTH) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, width), nn.GELU(), nn.Dropout(DROPOUT))


class Tagger(nn.Module):
    """Scores for each word, from its state and that of the word before."""

    def __init__(self, outputs: int, width: int = 384) -> None:
        super().__init__()
        self.hidden = projection(width, 2 * WIDTH)
        self.output = nn.Linear(width, outputs)

    def forward(self, states: Tensor) -> Tensor:
        before = functional.pad(states, (0, 0, 1, 0))[:-1]
        scores: Tensor = self.output(self.hidden(torch.cat([states, before], 1)))
        return scores


class Arcs(nn.Module):
    """Every word's score for every head (Dozat and Manning 2017), with a learnt reach."""

    REACH = 24

    def __init__(self, width: int = 320) -> None:
        super().__init__()
        self.dependent, self.head = projection(width), projection(width)
        self.form = nn.Linear(width, width)
        self.distance = nn.Linear(width, 2 * self.REACH + 1)
        nn.init.zeros_(self.form.weight)

    def forward(self, states: Tensor) -> Tensor:
        dependent, words = self.dependent(states), torch.arange(states.shape[0])
        apart = (words[None] - words[:, None]).clamp(-self.REACH, self.REACH) + self.REACH
        scores: Tensor = self.form(dependent) @ self.head(states).T / 4
        return torch.add(scores, self.distance(dependent).gather(1, apart))


class Features(nn.Module):
    """Columns of categories as one vector. The last column may have more values."""

    def __init__(self, count: int, width: int, last_values: int = CATEGORIES) -> None:
        super().__init__()
        self.count = count
        self.table = nn.Embedding((count - 1) * CATEGORIES + last_values, FEATURE_WIDTH)
        self.output = nn.Linear(count * FEATURE_WIDTH, width)
        nn.init.normal_(self.table.weight, std=0.3)

    def forward(self, features: Tensor) -> Tensor:
        rows = self.table(features + torch.arange(self.count) * CATEGORIES)
        vector: Tensor = self.output(rows.flatten(1))
        return vector


class PairScorer(nn.Module):
    """Scores for pairs of words. All that is costly is done once a word, not once a pair."""

    def __init__(
        self, features: int, outputs: int, width: int = 128, last_values: int = CATEGORIES
    ) -> None:
        super().__init__()
        self.left = nn.Sequential(projection(2 * width), nn.Linear(2 * width, 2 * width))
        self.right = nn.Sequential(projection(2 * width), nn.Linear(2 * width, 2 * width))
        self.features = Features(features, width, last_values)
        self.product = nn.Linear(width, width, bias=False)
        self.output = nn.Linear(width, outputs)

    def forward(self, states: Tensor, left: Tensor, right: Tensor, features: Tensor) -> Tensor:
        left_term, left_factor = self.left(states).chunk(2, 1)
        right_term, right_factor = self.right(states).chunk(2, 1)
        product = left_factor.index_select(0, left) * right_factor.index_select(0, right)
        terms = left_term.index_select(0, left) + right_term.index_select(0, right)
        scores: Tensor = self.output(
            torch.relu(terms + self.product(product) + self.features(features))
        )
        return scores


class InContext(nn.Module):
    """A pair scorer behind a BiLSTM, which carries context across the encoder's windows.

    Each word also brings the mean of its phrase: a far cause is told by what it says.
    """

    def __init__(self, scorer: PairScorer, width: int = 96) -> None:
        super().__init__()
        self.scorer = scorer
        self.narrow = projection(2 * width)
        self.lstm = nn.LSTM(2 * width, width, bidirectional=True)
        self.widen = nn.Linear(2 * width, WIDTH)
        self.gist = projection(2 * width)
        self.widen_gist = nn.Linear(2 * width, WIDTH, bias=False)
        nn.init.zeros_(self.widen_gist.weight)

    def forward(
        self, states: Tensor, left: Tensor, right: Tensor, features: Tensor, reach: Tensor
    ) -> Tensor:
        words = torch.arange(states.shape[0])
        starts = (words - reach[:, 0]).clamp(min=0)
        ends = torch.minimum(words + reach[:, 1], words[-1]) + 1
        states = states + self.widen_gist(span_means(self.gist(states), starts, ends))
        context = self.widen(self.lstm(self.narrow(states)[:, None])[0][:, 0])
        scores: Tensor = self.scorer(states + context, left, right, features)
        return scores


class SpanPairScorer(nn.Module):
    """Scores for two spans and the connective between them, if any."""

    def __init__(self, features: int, outputs: int, width: int = 192) -> None:
        super().__init__()
        self.argument = projection(width, 3 * WIDTH)
        self.connective = projection(width)
        self.features = Features(features, width)
        self.output = nn.Sequential(projection(width, 5 * width), nn.Linear(width, outputs))

    def forward(self, states: Tensor, ranges: Tensor, heads: Tensor, features: Tensor) -> Tensor:
        means = span_means(states, ranges[:, :, 0], ranges[:, :, 1])
        parts = torch.cat([means[:, :2], states[heads], states[ranges[:, :2, 0]]], 2)
        first, second = self.argument(parts).unbind(1)
        rest = [first * second, self.connective(means[:, 2]), self.features(features)]
        scores: Tensor = self.output(torch.cat([first, second, *rest], 1))
        return scores


class RolesetChooser(nn.Module):
    """Scores for the rolesets of each predicate's lemma, which come most frequent first."""

    def __init__(self, rolesets: int, width: int = 48) -> None:
        super().__init__()
        self.query = nn.Sequential(projection(256), nn.Linear(256, width))
        self.rolesets = nn.Embedding(rolesets, width)
        self.by_rank = nn.Parameter(-torch.arange(1.0, ROLESET_CHOICES + 1).log())
        nn.init.normal_(self.rolesets.weight, std=0.05)

    def forward(self, states: Tensor, choices: Tensor) -> Tensor:
        scores: Tensor = (self.rolesets(choices.clamp(min=0)) * self.query(states)[:, None]).sum(2)
        return (scores + self.by_rank).masked_fill(choices < 0, IMPOSSIBLE)
