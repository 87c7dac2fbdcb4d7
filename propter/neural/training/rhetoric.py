"""Fits the RST parser to GUM, on the states of an exported encoder."""

import logging
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional

from propter.corpora.gum_rst import read_gum_trees
from propter.errors import PropterError
from propter.neural.analysis import parsed
from propter.neural.arrays import IMPOSSIBLE, Array, Pairs
from propter.neural.layers.rhetoric_labels import LABELS
from propter.neural.layers.stretches import SPLIT_WIDTH, Stretch, Units
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime
from propter.neural.training.rhetoric_networks import Average, Member, Preparer
from propter.text.rhetoric import branchings

MEMBERS, EPOCHS = 3, 8
LEARNING_RATE, WEIGHT_DECAY, SMOOTHING = 1.5e-3, 0.2, 0.05
DETOURS = 0.5  # how far a path strays from the gold tree, so that the parser learns to recover

log = logging.getLogger(__name__)


class GoldTree(NamedTuple):
    stretch: Stretch
    nodes: Array  # row i splits before unit i + 1
    labels: Array

    @classmethod
    def of(cls, reading: Reading) -> "GoldTree":
        units, found = reading.document.units, branchings(reading.document.rhetoric)
        offsets = [(each.span.start, each.split, each.span.end) for each in found]
        return cls(
            Stretch(Units(reading), 0, len(units)),
            np.searchsorted([unit.start for unit in units], offsets),
            np.array([LABELS.index((each.pattern, each.relation)) for each in found]),
        )


def fit(data: Path, labels: Path, runtime: Runtime) -> None:
    """Writes the parser into the model's folder. GUM alone teaches it: `labels` has no trees."""
    log.info("Reading GUM's RST trees")
    documents = read_gum_trees(data, "train")
    trees = [GoldTree.of(parsed(Reading(each, runtime), runtime)) for each in documents]
    if not trees:
        raise PropterError(f"{data / 'gum' / 'train'} holds no documents to train on.")
    fit_to(trees, runtime.folder)
    runtime.session.cache_clear()


def fit_to(trees: list[GoldTree], folder: Path, count: int = MEMBERS, epochs: int = EPOCHS) -> None:
    torch.set_num_threads(1)
    members = []
    for seed in range(count):
        log.info("Fitting RST parser %d of %d", seed + 1, count)
        members.append(train_member(trees, seed, epochs))
    export(members, trees[0], folder)


def train_member(trees: list[GoldTree], seed: int, epochs: int) -> Member:
    torch.manual_seed(seed)
    random, member = np.random.default_rng(seed), Member()
    optimiser = torch.optim.AdamW(
        member.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True
    )
    steps = epochs * len(trees)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(10 * (step + 1) / steps, (1 - step / steps) / 0.9)
    )
    for epoch in range(epochs):
        for number in random.permutation(len(trees)):
            tree = trees[number]
            units = member.units(*tensors([tree.stretch.states, tree.stretch.features]))
            path = wander(tree, random, DETOURS if epoch % 3 else 0)
            loss = split_loss(member, units, tree, path) + label_loss(member, units, tree)
            optimiser.zero_grad()
            torch.autograd.backward(loss / 128)  # about the nodes of a document
            nn.utils.clip_grad_norm_(member.parameters(), 2.0, foreach=True)
            optimiser.step()
            schedule.step()
    return member.eval()


def tensors(arrays: Sequence[Array]) -> list[Tensor]:
    return [torch.from_numpy(array) for array in arrays]


def heights(tree: GoldTree, nodes: Array) -> Array:
    """The size of the gold node at each one's split. In any run, the greatest is the best split."""
    start, _, end = tree.nodes[nodes[:, 1] - 1].T
    return np.asarray(np.log(end - start))


def wander(tree: GoldTree, random: np.random.Generator, detours: float) -> Array:
    """The nodes of a tree near the gold one."""
    return tree.stretch.descend(
        lambda nodes: heights(tree, nodes) + detours * random.gumbel(size=len(nodes))
    )[0]


def split_loss(member: Member, units: Tensor, tree: GoldTree, path: Array) -> Tensor:
    group, nodes = tree.stretch.splits(path[:, 0], path[:, 2])
    pairs = Pairs(group, group, nodes, group)
    wanted = pairs.table(heights(tree, nodes))
    scores = member.splits(member.splits.prepare(units), *tensors(tree.stretch.inputs(nodes)))
    places = tuple(tensors([group, pairs.slot]))
    table = torch.full(wanted.shape, IMPOSSIBLE).index_put(places, scores[:, 0])
    return functional.cross_entropy(table, torch.from_numpy(wanted.argmax(1)), reduction="sum")


def label_loss(member: Member, units: Tensor, tree: GoldTree) -> Tensor:
    scores = member.labels(member.labels.prepare(units), *tensors(tree.stretch.inputs(tree.nodes)))
    wanted = torch.from_numpy(tree.labels)
    return functional.cross_entropy(scores, wanted, reduction="sum", label_smoothing=SMOOTHING)


def export(members: list[Member], sample: GoldTree, folder: Path) -> None:
    units = tensors([sample.stretch.states, sample.stretch.features])
    nodes = tensors(sample.stretch.inputs(sample.nodes))
    preparer = Preparer(members)
    parts = preparer(*units).detach()
    write(preparer, units, [0, 0], folder / "rhetoric_units.onnx")
    for name, scorers, own in (
        ("splits", [member.splits for member in members], parts[..., :SPLIT_WIDTH]),
        ("labels", [member.labels for member in members], parts[..., SPLIT_WIDTH:]),
    ):
        write(Average(scorers), [own, *nodes], [2, 0, 0], folder / f"rhetoric_{name}.onnx")


def write(network: nn.Module, inputs: list[Tensor], varying: list[int], path: Path) -> None:
    """In int8, as the other heads. `varying` gives the axis of each input that has any length."""
    axes = {f"input{at}": {axis: f"length{at}"} for at, axis in enumerate(varying)}
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        full = Path(scratch, "full.onnx")
        torch.onnx.export(
            network.eval(),
            tuple(inputs),
            full,
            input_names=list(axes),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
        quantize_dynamic(
            full,
            path,
            op_types_to_quantize=["MatMul", "Gather", "LSTM"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
