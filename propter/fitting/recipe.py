"""From corpora and an exported model to the files that the implicit-argument methods read."""

import logging
import random
from pathlib import Path

from propter.corpora.examples import Example
from propter.corpora.explained import read_explained, read_labels
from propter.evaluation.implicit import Trial, read_scene, trials_of
from propter.fitting import resolvers
from propter.fitting.lexicon import gold_knowledge
from propter.neural.runtime import Runtime
from propter.reasoners.implicit.knowledge import (
    EXPERIENCE_FILE,
    PARAMETERS_FILE,
    Knowledge,
    shipped_knowledge,
)
from propter.reasoners.implicit.learnt import Shortlist, shortlist
from propter.settings import METHODS

MOST_WORDS = 170_000

log = logging.getLogger(__name__)

Shortlists = list[tuple[Trial, Shortlist]]


def fit(data: Path, labels: Path, runtime: Runtime, words: int = MOST_WORDS) -> None:
    """Writes into the model's folder, having read at most so many words of training text."""
    log.info("Counting role patterns")
    knowledge = gold_knowledge(data, runtime.name, runtime.inventory)
    log.info("Reading for prototypes and implicit arguments")
    trials, shortlists = study(training_texts(data, labels, words), runtime, knowledge)
    dev = trials_of(read_explained(data, "dev"), runtime, knowledge)
    log.info("Fitting the methods")
    conclude(knowledge, trials, shortlists, dev, runtime.folder)


def training_texts(data: Path, labels: Path, words: int) -> list[Example]:
    """Those with labelled omissions come first. No dev text of `explained` is among them."""
    examples = read_explained(data, "train")
    for path in sorted(labels.glob("*.jsonl")):
        examples += [example for example in read_labels(data, path) if example.omissions]
    examples = list({example.document.text: example for example in examples}.values())
    random.Random(0).shuffle(examples)
    texts = []
    for example in sorted(examples, key=lambda example: not example.omissions):
        words -= len(example.document.text.split())
        if words < 0:
            break
        texts.append(example)
    return texts


def study(
    texts: list[Example], runtime: Runtime, knowledge: Knowledge
) -> tuple[list[Trial], Shortlists]:
    """Adds the texts' overt arguments to the knowledge, and lists their labelled gaps."""
    trials, shortlists = [], []
    for example in texts:
        scene, sections = read_scene(example.document, runtime)
        knowledge.experience.learn(scene.reading.document, sections, runtime.inventory)
        if example.omissions:
            trials.append(Trial(example, scene, knowledge))
            shortlists += shortlists_of(trials[-1:])
            del scene.reading.states  # most of its memory
    return trials, shortlists


def shortlists_of(trials: list[Trial]) -> Shortlists:
    return [(trial, shortlist(*batch)) for trial in trials for batch in trial.batches]


def conclude(
    knowledge: Knowledge,
    trials: list[Trial],
    shortlists: Shortlists,
    dev: list[Trial],
    folder: Path,
) -> None:
    knowledge.experience.save(folder / EXPERIENCE_FILE)
    knowledge.experience = knowledge.experience.load(folder / EXPERIENCE_FILE)  # as it will run
    parameters = knowledge.parameters
    parameters.log_ratios = resolvers.fit_naive_bayes(trials, knowledge)
    parameters.weights = resolvers.fit_learnt_model(
        resolvers.choices_of(shortlists), resolvers.choices_of(shortlists_of(dev))
    )
    parameters.thresholds = {method: resolvers.fit_thresholds(dev, method) for method in METHODS}
    parameters.save(folder / PARAMETERS_FILE)
    shipped_knowledge.cache_clear()
