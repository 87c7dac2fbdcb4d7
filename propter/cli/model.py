"""`train` and `evaluate`: how the shipped weights and their figures are made."""

import json
import logging
from importlib.util import find_spec
from pathlib import Path

import click

from propter.cli.options import model_option
from propter.cli.tables import print_table
from propter.errors import PropterError
from propter.neural.shipped import WEIGHTS

EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
EXTRAS = {
    "train": ("torch", "onnx", "safetensors", "huggingface_hub", "scorch"),
    "evaluate": ("scorch",),
}

data_option = click.option(
    "--data", type=EXISTING_FOLDER, required=True, help="The unpacked corpora, one folder each."
)


def require(extra: str) -> None:
    if missing := [name for name in EXTRAS[extra] if not find_spec(name)]:
        raise PropterError(f"This needs {', '.join(missing)}: pip install '.[{extra}]'")


@click.command()
@data_option
@click.option(
    "--labels",
    type=EXISTING_FOLDER,
    default="labels",
    show_default=True,
    help="The project's own labels.",
)
@click.option("--run", type=FOLDER, required=True, help="Where checkpoints and results go.")
@click.option(
    "--words",
    type=click.IntRange(min=1),
    default=3_400_000,
    show_default=True,
    help="How many words to train on in all.",
)
@click.option("--start", type=EXISTING_FOLDER, help="A checkpoint to go on from, such as model/.")
def train(data: Path, labels: Path, run: Path, words: int, start: Path | None) -> None:
    """Tune the encoder and all heads, and export them.

    The result is RUN/weights, for --model, and RUN/model, for --start. The same command resumes
    a run that was stopped. The base encoder is downloaded from huggingface.co.
    """
    require("train")
    from propter.fitting import fit
    from propter.neural.runtime import Runtime
    from propter.neural.training import recipe

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X", level=logging.ERROR)
    logging.getLogger("propter").setLevel(logging.INFO)
    recipe.train(data, labels, run, words, start)
    fit(data, labels, Runtime(run / recipe.WEIGHTS_FOLDER))


@click.command()
@click.argument("suites", nargs=-1, metavar="[SUITE]...")
@data_option
@click.option("--split", type=click.Choice(["dev", "test"]), default="dev", show_default=True)
@model_option
@click.option("--json", "as_json", is_flag=True, help="One line of JSON a suite.")
def evaluate(
    suites: tuple[str, ...], data: Path, split: str, model: str | None, as_json: bool
) -> None:
    """Score the model on the named suites, or on all that have the split."""
    require("evaluate")
    from propter.evaluation.suites import SUITES
    from propter.neural.runtime import shared_runtime

    known = [name for name, suite in SUITES.items() if split in suite.splits]
    if unknown := [name for name in suites if name not in known]:
        raise PropterError(
            f"No suite {unknown[0]!r} has a {split} split. These do: {', '.join(known)}."
        )
    runtime = shared_runtime(Path(model or WEIGHTS))
    for name in suites or known:
        found = SUITES[name].run(data, split, runtime)
        figures = {measure: round(value, 1) for measure, value in found.items()}
        if as_json:
            click.echo(json.dumps({"suite": name, "split": split, "figures": figures}))
        else:
            print_table([f"{name} ({split})", "%"], figures.items())
            click.echo()
