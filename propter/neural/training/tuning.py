"""Tunes the encoder and all heads together.

One process a core updates the same weights without locks (Hogwild; Niu et al. 2011): on a CPU
that is faster than one process with as many threads.
"""

import json
import logging
import random
from collections import defaultdict
from multiprocessing import connection, get_context
from pathlib import Path
from statistics import mean

import numpy as np
import torch

from propter.corpora.examples import Example
from propter.errors import PropterError
from propter.neural.reading import Reading
from propter.neural.training.curriculum import Curriculum
from propter.neural.training.encoder import Encoder
from propter.neural.training.model import Model
from propter.neural.training.probes import meaning_loss
from propter.neural.training.step import teach, total, weight

ENCODER_RATE, HEAD_RATE = 1.6e-4, 1.2e-3
FURTHER_PACE = 0.7
BATCH_WORDS = 400
WARM_UP_STEPS = 40
SAVE_SECONDS = 120
PROGRESS_FILE = "progress.json"

log = logging.getLogger(__name__)


def optimiser_for(model: Model) -> torch.optim.AdamW:
    groups = [
        {"params": [p for p in part.parameters() if p.requires_grad], "peak": rate}
        for part, rate in (
            (model.encoder, ENCODER_RATE),
            (model.heads, HEAD_RATE),
            (model.probes, HEAD_RATE),
        )
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def update(optimiser: torch.optim.Optimizer, pace: float) -> None:
    """One step, at this share of the peak learning rates."""
    for group in optimiser.param_groups:
        group["lr"] = group["peak"] * pace
    weights = [weight for group in optimiser.param_groups for weight in group["params"]]
    if torch.nn.utils.clip_grad_norm_(weights, 1.0, foreach=True).isfinite():
        optimiser.step()
    optimiser.zero_grad()


def words_done(folder: Path) -> int:
    progress = folder / PROGRESS_FILE
    return int(json.loads(progress.read_bytes())["words"]) if progress.exists() else 0


class Tuning:
    def __init__(
        self,
        model: Model,
        corpora: dict[str, list[Example]],
        folder: Path,
        words: int,
        is_fresh: bool,
    ) -> None:
        """A model that is not fresh starts with the late shares, and learns more gently."""
        self.is_fresh, self.pace = is_fresh, 1.0 if is_fresh else FURTHER_PACE
        self.model, self.corpora, self.folder, self.words = model, corpora, folder, words
        self.done = get_context("fork").Value("q", words_done(folder))

    def run(self, workers: int) -> None:
        """Reads on until so many words are done, and saves as it goes."""
        self.model.share_memory()
        processes = [
            get_context("fork").Process(target=self.work, args=(number, workers), daemon=True)
            for number in range(workers)
        ]
        for process in processes:
            process.start()
        while running := [process.sentinel for process in processes if process.is_alive()]:
            connection.wait(running, SAVE_SECONDS)
            self.model.save(self.folder)
            (self.folder / PROGRESS_FILE).write_text(json.dumps({"words": self.done.value}))
            if any(process.exitcode for process in processes):
                raise PropterError("A training process failed. The same command resumes the run.")

    def lateness(self, progress: float) -> float:
        return min(1.0, 2.5 * progress) if self.is_fresh else 1.0

    def work(self, number: int, workers: int) -> None:
        seed = self.done.value + number
        random.seed(seed)
        np.random.seed(seed)
        torch.manual_seed(seed)
        model, optimiser = self.model.train(), optimiser_for(self.model)
        original = Encoder.pretrained(model.base).eval()
        curriculum = Curriculum(
            {name: each[number::workers] for name, each in self.corpora.items()}
        )
        wordings = [
            (example.document, wording)
            for examples in self.corpora.values()
            for example in examples
            for question in example.questions
            for wording in question.wordings
        ]
        history: dict[str, list[float]] = defaultdict(list)
        steps = 0
        while (progress := self.done.value / self.words) < 1:
            batch: list[tuple[Example, Reading]] = []
            while (words := sum(len(reading) for _, reading in batch)) < BATCH_WORDS:
                corpus = curriculum.next_corpus()
                example = next(curriculum.streams[corpus])
                batch.append((example, Reading(example.document, model)))
                curriculum.record(corpus, len(batch[-1][1]), self.lateness(progress))
            present = {example.document.text for example, _ in batch}
            strays = [
                text for source, text in random.sample(wordings, 4) if source.text not in present
            ]
            taught = teach(model, batch, strays)
            lesson, losses = random.choice(taught)
            losses["meaning"] = meaning_loss(lesson, original)
            weighted = [total(each) * weight(lesson) for lesson, each in taught if each]
            torch.autograd.backward(torch.stack(weighted).sum() / words)
            steps += 1
            update(optimiser, self.pace * min(steps / WARM_UP_STEPS, 1.0, 1.4 * (1 - progress)))
            with self.done.get_lock():
                self.done.value += words
            for name, loss in (item for _, each in taught for item in each.items()):
                history[name].append(loss.item())
            if steps % 50 == 0 and number == 0:
                means = (f"{name} {mean(values):.2f}" for name, values in sorted(history.items()))
                log.info("%d of %d words: %s", self.done.value, self.words, ", ".join(means))
                history.clear()
