"""The encoder: a BERT that reads windows packed end to end, and gives one state a word."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from propter.neural.keys import LEXICAL
from propter.neural.windows import SHAPES

BASE_MODEL = "sentence-transformers/all-MiniLM-L12-v2"
HIDDEN, LAYERS, ATTENTION_HEADS, VOCABULARY, POSITIONS = 384, 12, 12, 30522, 512
FROZEN_LAYERS = 3
WIDTH = HIDDEN + LEXICAL  # the second part is a view of the frozen layers
DROPOUT = 0.05
EPSILON = 1e-12


def attend(projected: Tensor) -> Tensor:
    query, key, value = projected.view(1, -1, 3 * ATTENTION_HEADS, 32).transpose(1, 2).chunk(3, 1)
    attended = functional.scaled_dot_product_attention(query, key, value)
    return attended.transpose(1, 2).reshape(-1, HIDDEN)


def span_means(vectors: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
    """The mean of each range of rows; zero for an empty one."""
    totals = functional.pad(vectors.cumsum(0), (0, 0, 1, 0))
    return (totals[ends] - totals[starts]) / (ends - starts).clamp(min=1)[..., None]


class Layer(nn.Module):
    def __init__(self, dropout: float) -> None:
        super().__init__()
        self.project = nn.Linear(HIDDEN, 3 * HIDDEN)
        self.merge = nn.Linear(HIDDEN, HIDDEN)
        self.widen = nn.Linear(HIDDEN, 4 * HIDDEN)
        self.narrow = nn.Linear(4 * HIDDEN, HIDDEN)
        self.dropout = nn.Dropout(dropout)
        self.attention_norm = nn.LayerNorm(HIDDEN, EPSILON)
        self.output_norm = nn.LayerNorm(HIDDEN, EPSILON)

    def forward(self, states: Tensor, lengths: list[int] | None) -> Tensor:
        projected = self.project(states)
        if lengths is None:
            attended = attend(projected)
        else:
            attended = torch.cat([attend(window) for window in projected.split(lengths)])
        states = self.attention_norm(states + self.dropout(self.merge(attended)))
        change = self.narrow(functional.gelu(self.widen(states)))
        output: Tensor = self.output_norm(states + self.dropout(change))
        return output


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.pieces = nn.Embedding(VOCABULARY, HIDDEN)
        self.positions = nn.Embedding(POSITIONS, HIDDEN)
        self.norm = nn.LayerNorm(HIDDEN, EPSILON)
        self.layers = nn.ModuleList(Layer(DROPOUT * (at >= FROZEN_LAYERS)) for at in range(LAYERS))
        self.shapes = nn.Embedding(SHAPES, HIDDEN)
        self.lexical = nn.Sequential(nn.Linear(HIDDEN, LEXICAL), nn.LayerNorm(LEXICAL))
        nn.init.zeros_(self.shapes.weight)
        nn.init.orthogonal_(self.lexical.get_parameter("0.weight"))
        for frozen in (self.pieces, self.positions, self.norm, self.layers[:FROZEN_LAYERS]):
            frozen.requires_grad_(False)

    def forward(
        self,
        pieces: Tensor,
        shapes: Tensor,
        starts: Tensor,
        ends: Tensor,
        lengths: list[int] | None = None,
    ) -> Tensor:
        """`lengths` parts the pieces into windows that do not see each other."""
        positions = torch.cat([torch.arange(length) for length in lengths or [pieces.shape[0]]])
        states = self.norm(self.pieces(pieces) + self.positions(positions))
        for depth, layer in enumerate(self.layers):
            if depth == FROZEN_LAYERS:
                lexical = self.lexical(span_means(states, starts, ends))
                states = states + self.shapes(shapes)
            states = layer(states, lengths)
        return torch.cat([span_means(states, starts, ends), lexical], 1)

    @classmethod
    def pretrained(cls, folder: Path) -> "Encoder":
        source = load_file(folder / "model.safetensors")
        segment = source["embeddings.token_type_embeddings.weight"][0]
        weights = {
            "pieces.weight": source["embeddings.word_embeddings.weight"],
            "positions.weight": source["embeddings.position_embeddings.weight"] + segment,
        }
        parts = {
            "project": [f"attention.self.{name}" for name in ("query", "key", "value")],
            "merge": ["attention.output.dense"],
            "attention_norm": ["attention.output.LayerNorm"],
            "widen": ["intermediate.dense"],
            "narrow": ["output.dense"],
            "output_norm": ["output.LayerNorm"],
        }
        for kind in ("weight", "bias"):
            weights[f"norm.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
            for depth in range(LAYERS):
                for ours, theirs in parts.items():
                    weights[f"layers.{depth}.{ours}.{kind}"] = torch.cat(
                        [source[f"encoder.layer.{depth}.{name}.{kind}"] for name in theirs]
                    )
        encoder = cls()
        encoder.load_state_dict(encoder.state_dict() | weights)
        return encoder
