"""The whole model in torch: the encoder and every head."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from propter.corpora.examples import PROBE_LABELS
from propter.neural.arrays import Array
from propter.neural.inventory import Inventory
from propter.neural.layers.causes import CAUSE_FEATURES
from propter.neural.layers.edges import EDGE_FEATURES
from propter.neural.layers.entities import COREFERENCE_FEATURES, ENTITY_TYPES
from propter.neural.layers.fillers import FILLER_FEATURES, ROLES
from propter.neural.layers.roles import ROLE_FEATURES
from propter.neural.training.encoder import BASE_MODEL, HIDDEN, WIDTH, Encoder
from propter.neural.training.heads import (
    Arcs,
    InContext,
    PairScorer,
    RolesetChooser,
    SpanPairScorer,
    Tagger,
)
from propter.neural.training.matcher import Keys, Matcher
from propter.neural.trees import PAIR_FEATURES, RELATIONS
from propter.neural.windows import Window, WindowCutter


def base_folder() -> Path:
    return Path(snapshot_download(BASE_MODEL, allow_patterns=["model.safetensors", "vocab.txt"]))


def encode(encoder: Encoder, windows: Sequence[Window]) -> Tensor:
    """The states of the words of all windows, from one pass."""
    lengths = [len(window.pieces) for window in windows]
    shifted = [
        window._replace(starts=window.starts + shift, ends=window.ends + shift)
        for window, shift in zip(windows, np.cumsum([0, *lengths[:-1]]), strict=True)
    ]
    parts = (torch.from_numpy(np.concatenate(part)) for part in zip(*shifted, strict=True))
    states: Tensor = encoder(*parts, lengths)
    return states


class Model(nn.Module):
    def __init__(self, inventory: Inventory) -> None:
        super().__init__()
        self.inventory, self.base = inventory, base_folder()
        self.cutter = WindowCutter(self.base / "vocab.txt")
        self.encoder = Encoder.pretrained(self.base)
        rolesets, keys = len(inventory.trained_rolesets) + 1, Keys()
        prepositions = len(PROBE_LABELS["preposition"])
        self.heads = nn.ModuleDict(
            {
                "tags": Tagger(max(place.stop for place in inventory.tags.values())),
                "arcs": Arcs(),
                "relations": PairScorer(1, len(RELATIONS)),
                "rolesets": RolesetChooser(rolesets),
                "roles": PairScorer(ROLE_FEATURES, len(inventory.roles), 192, rolesets),
                "edges": PairScorer(EDGE_FEATURES, 2, 96),
                "arguments": PairScorer(PAIR_FEATURES, 3, 64),
                "senses": SpanPairScorer(PAIR_FEATURES, len(inventory.senses)),
                "causes": InContext(PairScorer(CAUSE_FEATURES, 2)),
                "match": Matcher(keys),
                "mention": Tagger(len(ENTITY_TYPES), 128),
                "coreference": PairScorer(COREFERENCE_FEATURES, 1),
                # One output a role, then one a preposition: TNE's links teach the same head.
                "fillers": PairScorer(FILLER_FEATURES, len(ROLES) + prepositions, 128, rolesets),
            }
        )
        # These only shape the encoder, for layers that will stand on it. None is exported.
        self.probes = nn.ModuleDict(
            {
                "order": PairScorer(PAIR_FEATURES, len(PROBE_LABELS["order"]), 64),
                "rhetoric": SpanPairScorer(PAIR_FEATURES, len(PROBE_LABELS["rhetoric"]), 128),
                "meaning": nn.Linear(WIDTH, HIDDEN),
            }
        )
        nn.init.eye_(self.probes["meaning"].get_parameter("weight"))

    def network(self, name: str) -> nn.Module:
        if name == "keys":
            return self.heads.get_submodule("match.keys")
        if name == "encoder":
            return self.encoder
        return self.heads[name] if name in self.heads else self.probes[name]

    def scores(self, name: str, *inputs: Tensor | Array) -> Tensor:
        result: Tensor = self.network(name)(*map(torch.as_tensor, inputs))
        return result

    def run(self, name: str, *inputs: Array) -> Array:
        """As the exported network would run."""
        network = self.network(name)
        was_training = network.training
        network.eval()
        with torch.no_grad():
            result = self.scores(name, *inputs).numpy()
        network.train(was_training)
        return result

    def save(self, folder: Path, dtype: torch.dtype = torch.float32) -> None:
        """Writes what training changes, the encoder's part apart from the heads'."""
        tuned = {
            n: p.detach().to(dtype, copy=True)
            for n, p in self.named_parameters()
            if p.requires_grad
        }
        encoder = {name: tuned.pop(name) for name in list(tuned) if name.startswith("encoder.")}
        for name, weights in (("encoder", encoder), ("heads", tuned)):
            save_file(weights, folder / "partial")
            (folder / "partial").replace(folder / f"{name}.safetensors")

    def restore(self, folder: Path) -> None:
        """Loads what `save` wrote. A part that is new, or has changed shape, starts afresh."""
        own = self.state_dict()
        for path in folder.glob("*.safetensors"):
            saved = load_file(path)
            fitting = {n: w for n, w in saved.items() if n in own and own[n].shape == w.shape}
            self.load_state_dict(fitting, strict=False)

    def meet_halfway(self, start: Path) -> None:
        """The mean of these weights and those that they came from, which is better than either.

        See Wortsman et al. (2022).
        """
        earlier = Model(self.inventory)
        earlier.load_state_dict(self.state_dict())
        earlier.restore(start)
        with torch.no_grad():
            for own, other in zip(self.parameters(), earlier.parameters(), strict=True):
                own.lerp_(other, 0.5)
