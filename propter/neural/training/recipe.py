"""The steps from corpora to exported weights. A run that was stopped goes on where it was."""

import logging
from pathlib import Path

import torch

from propter.neural import inventory
from propter.neural.inventory import Inventory
from propter.neural.runtime import CORES, Runtime
from propter.neural.training import order, rhetoric
from propter.neural.training.curriculum import CORPORA
from propter.neural.training.export import export, name_model
from propter.neural.training.labels import draw_up_inventory
from propter.neural.training.model import Model
from propter.neural.training.tuning import Tuning, words_done

WEIGHTS_FOLDER, CHECKPOINT_FOLDER = "weights", "model"

log = logging.getLogger(__name__)


def train(data: Path, labels: Path, run: Path, words: int, start: Path | None) -> None:
    """Trains in the folder `run`: from the checkpoint `start`, or else from the base model."""
    torch.set_num_threads(1)
    run.mkdir(parents=True, exist_ok=True)
    corpora = {}
    if words_done(run) < words:
        log.info("Reading the corpora")
        corpora = {name: corpus.read(data, labels) for name, corpus in CORPORA.items()}
    if not (run / inventory.FILE).exists():
        documents = [example.document for each in corpora.values() for example in each]
        (Inventory.load(start) if start else draw_up_inventory(data, documents)).save(run)
    torch.manual_seed(0)
    model = Model(Inventory.load(run))
    model.restore(start if start and not words_done(run) else run)
    if corpora:
        Tuning(model, corpora, run, words, is_fresh=not start).run(CORES)
    if start:
        model.meet_halfway(start)
    release(model, run / WEIGHTS_FOLDER, run / CHECKPOINT_FOLDER)
    fit_document_heads(data, labels, run / WEIGHTS_FOLDER)


def fit_document_heads(data: Path, labels: Path, weights: Path) -> None:
    """These learn from the exported encoder, as it will run."""
    for fit in (rhetoric.fit, order.fit):
        fit(data, labels, Runtime(weights))
    name_model(weights)


def release(model: Model, weights: Path, checkpoint: Path) -> None:
    """Writes the files that run, and those in half precision that later training starts from."""
    log.info("Exporting to %s", weights)
    export(model, weights)
    checkpoint.mkdir(parents=True, exist_ok=True)
    model.save(checkpoint, torch.float16)
    model.inventory.save(checkpoint)
