"""Writes a trained model as the ONNX files that ship."""

import hashlib
import shutil
import tempfile
import warnings
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor

from propter.neural.keys import KEY_PARTS
from propter.neural.layers.causes import CAUSE_FEATURES
from propter.neural.layers.edges import EDGE_FEATURES
from propter.neural.layers.entities import COREFERENCE_FEATURES
from propter.neural.layers.fillers import FILLER_FEATURES
from propter.neural.layers.roles import ROLE_FEATURES, ROLESET_CHOICES
from propter.neural.shipped import NAME_FILE, VOCABULARY_FILE
from propter.neural.training.encoder import WIDTH
from propter.neural.training.model import Model
from propter.neural.trees import PAIR_FEATURES

Shape = tuple[str | int, ...]  # a name is an axis that varies in length
Input = tuple[torch.dtype, Shape]
STATES: Input = (torch.float32, ("words", WIDTH))
KEPT_EXACT = ("keys", "match", "rolesets", "arcs", "relations")  # cheap, so int8 gains nothing
SAMPLE_LENGTHS = {"pieces": 13, "words": 11, "pairs": 7, "events": 5, "asked": 6}


def numbers(*shape: str | int) -> Input:
    return torch.int64, shape


def pairs(features: int) -> list[Input]:
    return [STATES, numbers("pairs"), numbers("pairs"), numbers("pairs", features)]


INPUTS: dict[str, list[Input]] = {
    "encoder": [numbers("pieces"), numbers("pieces"), numbers("words"), numbers("words")],
    "tags": [STATES],
    "arcs": [STATES],
    "relations": pairs(1),
    "rolesets": [STATES, numbers("words", ROLESET_CHOICES)],
    "roles": pairs(ROLE_FEATURES),
    "edges": pairs(EDGE_FEATURES),
    "arguments": pairs(PAIR_FEATURES),
    "senses": [
        STATES,
        numbers("pairs", 3, 2),
        numbers("pairs", 2),
        numbers("pairs", PAIR_FEATURES),
    ],
    "causes": [*pairs(CAUSE_FEATURES), numbers("words", 2)],
    "mention": [STATES],
    "coreference": pairs(COREFERENCE_FEATURES),
    "fillers": pairs(FILLER_FEATURES),
    "keys": [STATES],
    "meaning": [STATES],
    "match": [
        (torch.float32, (1, "asked", WIDTH)),
        numbers(1, "asked", 2),
        (torch.float32, ("words", sum(KEY_PARTS))),
        numbers("words", 2),
        numbers("events"),
        numbers("events", "words"),
    ],
}


def sample(dtype: torch.dtype, shape: Shape) -> Tensor:
    return torch.ones([SAMPLE_LENGTHS[n] if isinstance(n, str) else n for n in shape], dtype=dtype)


def trace(model: Model, name: str, path: Path) -> None:
    axes = {
        f"input{number}": {axis: size for axis, size in enumerate(shape) if isinstance(size, str)}
        for number, (_, shape) in enumerate(INPUTS[name])
    }
    with warnings.catch_warnings(action="ignore"):  # of the tracer's age, and of LSTM batches
        torch.onnx.export(
            model.network(name),
            tuple(sample(*each) for each in INPUTS[name]),
            path,
            input_names=list(axes),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )


def export_in_int8(model: Model, name: str, path: Path) -> None:
    """By channel and with a bit to spare, which CPUs without VNNI need."""
    with tempfile.TemporaryDirectory() as scratch:
        trace(model, name, Path(scratch, "full.onnx"))
        quantize_dynamic(
            Path(scratch, "full.onnx"),
            path,
            op_types_to_quantize=["MatMul", "Gather"] if name == "encoder" else ["MatMul"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )


def export(model: Model, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    model.eval()
    for name in INPUTS:
        (trace if name in KEPT_EXACT else export_in_int8)(model, name, folder / f"{name}.onnx")
    model.inventory.save(folder)
    shutil.copyfile(model.base / VOCABULARY_FILE, folder / VOCABULARY_FILE)
    name_model(folder)


def name_model(folder: Path) -> None:
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(folder.glob("*.onnx"))))
    (folder / NAME_FILE).write_text(f"propter-en-{digest.hexdigest()[:10]}\n", "utf-8")
