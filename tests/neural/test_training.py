"""The real training code, on a few sentences. It downloads the base encoder."""

import shutil

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from propter.corpora.examples import Example, Omission, Question  # noqa: E402
from propter.neural.inventory import Inventory  # noqa: E402
from propter.neural.reading import Reading  # noqa: E402
from propter.neural.runtime import Runtime, shared_runtime  # noqa: E402
from propter.neural.training.export import export  # noqa: E402
from propter.neural.training.model import Model, encode  # noqa: E402
from propter.neural.training.step import teach, total  # noqa: E402
from propter.neural.training.tuning import optimiser_for, update  # noqa: E402
from propter.pipeline import annotate  # noqa: E402
from propter.text.document import Span  # noqa: E402
from propter.text.plain import read_plain  # noqa: E402

TEXT = "The board met on Monday because the roof leaked. The vote was unanimous, but it came late."


def span(words):
    return Span(TEXT.index(words), TEXT.index(words) + len(words))


@pytest.fixture(scope="module")
def example():
    """Labelled by the shipped model, with a question and an omission added."""
    document = read_plain("sample", TEXT)
    annotate(document, shared_runtime())
    asked = Question(
        ("Why did the board meet?",), "explicit", span("The board met"), (span("the roof leaked"),)
    )
    omitted = Omission(span("vote"), "vote.01", True, {"ARG0": (span("The board"),)})
    return Example(document, [asked], chains=[[span("The vote"), span("it")]], omissions=[omitted])


@pytest.fixture(scope="module")
def released(repository):
    model = Model(Inventory.load(repository / "model"))
    model.restore(repository / "model")
    return model.eval()


def test_the_objectives_can_be_learnt(example):
    torch.manual_seed(0)
    model = Model(shared_runtime().inventory)
    optimiser, totals = optimiser_for(model), []
    for _ in range(10):
        [(_, losses)] = teach(model, [(example, Reading(example.document, model))], [])
        totals.append(total(losses))
        totals[-1].backward()
        update(optimiser, 0.5)
    assert {"arc", "role", "sense", "link", "match", "coreference", "filler"} <= losses.keys()
    assert totals[-1] < totals[0] / 2


def states(runtime):
    reading = Reading.of_line(TEXT, runtime)
    runtime.encode(reading)
    return reading.states


def cosines(first, second):
    return (first * second).sum(1) / np.linalg.norm(first, axis=1) / np.linalg.norm(second, axis=1)


def test_the_shipped_encoder_is_the_checkpoint_in_int8(released):
    with torch.no_grad():
        exact = encode(
            released.encoder, list(Reading.of_line(TEXT, released).windows(released.cutter))
        )
    assert cosines(exact.numpy(), states(shared_runtime())).mean() > 0.97


def test_an_export_of_the_checkpoint_reads_as_the_shipped_model_does(released, example, tmp_path):
    shutil.copytree(shared_runtime().folder, tmp_path, dirs_exist_ok=True)
    export(released, tmp_path)
    document = read_plain("sample", TEXT)
    annotate(document, Runtime(tmp_path))
    assert document.words == example.document.words
