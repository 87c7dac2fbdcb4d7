"""The heads that match a question to an event; `propter.neural.matching` prepares their input."""

from math import prod

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from propter.neural.keys import CONTEXTUAL, EVENT, KEY_PARTS
from propter.neural.matching import SENTENCE_REACH, TREE_ZONES
from propter.neural.training.encoder import HIDDEN, WIDTH
from propter.neural.training.heads import projection

VIEWS = 8  # ways of weighing the zones around an event
SHARPNESS = 10.0  # of the soft maximum over words


class Keys(nn.Module):
    """A word's sense in context, its lexical meaning, and what it is as an event."""

    def __init__(self) -> None:
        super().__init__()
        self.contextual = nn.Linear(WIDTH, CONTEXTUAL)
        self.event = nn.Sequential(projection(128), nn.Linear(128, EVENT))

    def forward(self, states: Tensor) -> Tensor:
        contextual = normalize(self.contextual(states), dim=-1)
        lexical = normalize(states[..., HIDDEN:], dim=-1)
        return torch.cat([contextual, lexical, self.event(states)], -1)


class Zones(nn.Module):
    """Each view's weight for each zone."""

    def __init__(self) -> None:
        super().__init__()
        up, down, left, right = torch.unravel_index(torch.arange(prod(TREE_ZONES)), TREE_ZONES)
        self.up, self.down, self.left, self.right = up, down, left, right
        steps, outside = torch.zeros(*TREE_ZONES[:2], VIEWS), 2 * SENTENCE_REACH + 1
        rise, fall = torch.arange(3.0)[:, None], torch.arange(4.0)[None]
        # The views start as: the event's word, its dependents (three times), its subtree,
        # its sentence, the sentences beside it, and the whole text.
        steps[..., 0] = -2.0 * (rise + fall).clamp(max=1)
        steps[..., 1:4] = -(rise + (fall - 1).abs()).clamp(max=2)[..., None] * 0.7
        steps[..., 4] = -rise.clamp(max=1) * 1.5
        beside = torch.full((outside, VIEWS), -2.5)
        beside[:, 6] = -0.5 * (torch.arange(outside) - SENTENCE_REACH).abs()
        beside[:, 7] = 0
        self.steps, self.beside = nn.Parameter(steps), nn.Parameter(beside)
        self.by_left = nn.Parameter(torch.zeros(TREE_ZONES[2], VIEWS))
        self.by_right = nn.Parameter(torch.zeros(TREE_ZONES[3], VIEWS))
        self.by_right.data[[0, 1, 2], [1, 2, 3]] = 0.7

    def forward(self, zones: Tensor) -> Tensor:
        within = self.steps[self.up, self.down] + self.by_left[self.left]
        weights = (4 * torch.cat([within + self.by_right[self.right], self.beside])).exp()
        return weights.T.index_select(1, zones.flatten()).view(VIEWS, -1, zones.shape[1])


class Matcher(nn.Module):
    def __init__(self, keys: Keys, width: int = 32) -> None:
        super().__init__()
        self.keys, self.zones = keys, Zones()
        self.mix = nn.Parameter(torch.tensor([0.7, 0.15, 0.15]))
        self.word = nn.Sequential(projection(128), nn.Linear(128, width + EVENT + 1))
        self.evidence = nn.Linear(2 * VIEWS, width)
        self.refine = nn.Linear(width, width)
        self.output = nn.Sequential(
            nn.Linear(width + VIEWS + 2 * EVENT, 64), nn.GELU(), nn.Linear(64, 1)
        )
        self.explains = nn.Sequential(
            nn.Linear(width + VIEWS + 2 * EVENT, 64), nn.GELU(), nn.Linear(64, 2)
        )
        nn.init.zeros_(self.explains.get_parameter("2.weight"))
        self.direct = nn.Parameter(torch.tensor([0.2] * (VIEWS - 2) + [0.0, 0.0]).repeat(2))

    def forward(
        self,
        questions: Tensor,
        question_spellings: Tensor,
        keys: Tensor,
        spellings: Tensor,
        events: Tensor,
        zones: Tensor,
    ) -> Tensor:
        """Three scores for each question and event. A spelling of -1 pads a question."""
        padding = question_spellings[:, :, 0] < 0
        asked_context, asked_lexical, _ = self.keys(questions).split(KEY_PARTS, -1)
        context, lexical, event = torch.split(keys, KEY_PARTS, -1)
        same = (spellings[:, None, None] == question_spellings[None]).float()
        spelt = torch.einsum("nd,bqd->nbq", lexical, asked_lexical) * self.mix[0]
        spelt = spelt + same[..., 0] * self.mix[1] + same[..., 1] * self.mix[2]
        meant = torch.einsum("nd,bqd->nbq", context, asked_context)
        likeness = torch.stack([spelt, meant], -1)

        # For each event, question word and view: the best likeness among the words in view.
        weights = self.zones(zones)
        pooled = torch.einsum("ven,nbqs->ebqsv", weights, (SHARPNESS * likeness).exp())
        pooled = (pooled + 1e-3).log().flatten(3) * (3 / SHARPNESS) - 1.5
        words = self.word(questions)
        term, intent, importance = (
            words[..., : -EVENT - 1],
            words[..., -EVENT - 1 : -1],
            words[..., -1],
        )
        share = importance.masked_fill(padding, -1e4).softmax(1)
        evidence = torch.relu(self.refine(torch.relu(self.evidence(pooled) + term)))
        evidence = torch.einsum("ebqd,bq->bed", evidence, share)

        # The other way round: how much of the event's own wording the question has.
        echoed = spelt.masked_fill(padding[None], -1).amax(2)
        covered = (weights @ echoed / weights.sum(2, keepdim=True)).permute(2, 1, 0)
        event = event[events][None].expand(questions.shape[0], -1, -1)
        fit = event * torch.einsum("bqd,bq->bd", intent, share)[:, None]
        summary = torch.cat([evidence, 3 * covered, event, fit], 2)
        direct = torch.einsum("ebq,bq->be", pooled @ self.direct, share)[..., None]
        return torch.cat([4 * (self.output(summary) + direct), 2 * self.explains(summary)], 2)
