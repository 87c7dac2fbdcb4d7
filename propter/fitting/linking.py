"""Fits the weights of the linker's evidence: `python -m propter.fitting.linking DATA LABELS`."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from propter.corpora.gum import NON_COMMERCIAL_GENRES, gum_files
from propter.corpora.identities import gum_titles, read_gum_identities, read_namesakes
from propter.evaluation.linking import analysed
from propter.linking.catalogues import FileCatalogue
from propter.linking.choosing import Choice, choices_of
from propter.linking.entries import Entries
from propter.linking.lookup import Lookup
from propter.linking.reader import Reader
from propter.linking.vocabulary import iri
from propter.linking.weights import WEIGHTS, WEIGHTS_FILE, Evidence
from propter.neural.arrays import Array
from propter.neural.runtime import Runtime

SHRINKAGE = 5.0
NAMESAKE_WEIGHT = 6.0  # they are few, and only they have descriptions, classes and fame

# Set by hand. The fit starts here and is drawn back here, as much of the evidence is rare.
PRIOR: Evidence = {
    # The wording
    "whole": 2.5,
    "unqualified": 1.0,
    "ending": -0.5,
    "beginning": -1.0,
    "initials": 0.0,
    "shortened": 0.5,
    "several words": 1.0,
    "concept": 1.1,
    "other language": -5.0,
    "name for a concept": -2.0,
    "common noun for a name": -4.0,
    "other number": -2.5,
    "words dropped before": -1.5,
    "words dropped after": -4.0,
    "part of the mention": -0.5,
    "a longer label fits": -3.0,
    "another is so called": -2.0,
    "after a title": 0.5,
    "one word of a longer name": -2.0,
    # The entity
    "has a longer name": -2.0,
    "share of the names": 0.5,
    "inside another name": -1.5,
    "time": -2.5,
    "its longer name fits": 1.5,
    "an office": -3.0,
    "a surname": 1.5,
    "one word of a person's name": -1.0,
    "unlike a public figure": -2.5,
    "same type": 0.5,
    "other type": -2.0,
    "other declared type": -1.0,
    "fame": 2.0,
    # The context
    "likeness": 7.0,
    "unlike": -1.0,
    "described otherwise": -4.0,
    "shared words": 1.0,
    "placed elsewhere": -4.0,
    # The other entities
    "named in full elsewhere": 1.0,
    "person named in full elsewhere": 2.0,
    "part of another name": -2.0,
    "related to another": 1.5,
}
# The data has no thesaurus, and few plain texts. These let a plain term or name link by itself.
HELD = ("concept", "likeness", "unlike")


class Case(NamedTuple):
    candidates: list[Evidence]
    right: int | None  # None for "none of them"
    weight: float


def fit(data: Path, labels: Path, runtime: Runtime, output: Path = WEIGHTS_FILE) -> None:
    """On GUM's train and the namesakes' dev half. `labels` is the folder that holds `linking/`."""
    in_force = dict(WEIGHTS)
    WEIGHTS.update(PRIOR)  # the weights decide which evidence is gathered
    try:
        cases = [*gum_cases(data, runtime), *namesake_cases(labels / "linking", runtime)]
    finally:
        WEIGHTS.update(in_force)
    output.write_text(json.dumps(fit_weights(cases), indent=1) + "\n", "utf-8")


def gum_cases(data: Path, runtime: Runtime) -> Iterator[Case]:
    titles = ((node, iri("rdfs:label"), title, "en") for node, title in gum_titles(data).items())
    lookup, reader = Lookup(Entries(titles)), Reader(runtime)
    for path in gum_files(data, "train"):
        if path.stem.split("_")[1] not in NON_COMMERCIAL_GENRES:
            document, identities = read_gum_identities(path)
            for choice in choices_of(document, lookup, reader):
                named = Counter(identities.get(each.head) for each in choice.part.mentions)
                yield _case(choice, named.most_common(1)[0][0], 1.0)


def namesake_cases(folder: Path, runtime: Runtime) -> Iterator[Case]:
    lookup = FileCatalogue(folder / "catalogue.ttl", "urn:catalogue:").lookup()
    reader = Reader(runtime)
    for gold in read_namesakes(folder / "dev.txt"):
        for choice in choices_of(analysed(gold, runtime), lookup, reader):
            heads = [mention.head for mention in choice.part.mentions]
            if marked := [span for span in gold.identities if any(map(span.contains, heads))]:
                yield _case(choice, gold.identities[marked[0]], NAMESAKE_WEIGHT)


def _case(choice: Choice, identity: str | None, weight: float) -> Case:
    iris = [each.entry.facts.iri for each in choice.candidates]
    right = iris.index(identity) if identity in iris else None
    evidence = [each.evidence for each in choice.candidates]
    return Case(evidence, right, weight * len(choice.part.mentions) ** 0.5)


def fit_weights(cases: list[Case]) -> Evidence:
    """A conditional logit, in which "none of them" has the score 0."""
    from scipy.optimize import minimize

    options = [[{}, *case.candidates] for case in cases]
    rows = np.array([[each.get(name, 0) for name in PRIOR] for own in options for each in own])
    sizes = np.array([len(own) for own in options])
    starts = sizes.cumsum() - sizes
    right = rows[starts + [0 if case.right is None else case.right + 1 for case in cases]]
    weight, prior = np.array([case.weight for case in cases]), np.array(list(PRIOR.values()))

    def loss(weights: Array) -> tuple[float, Array]:
        odds, moved = np.exp(rows @ weights), weights - prior
        totals = np.add.reduceat(odds, starts)
        value = weight @ (np.log(totals) - right @ weights) + SHRINKAGE * moved @ moved / 2
        expected = (odds * np.repeat(weight / totals, sizes)) @ rows
        return float(value), expected - weight @ right + SHRINKAGE * moved

    bounds = [  # what speaks for a candidate never comes to speak against it
        (value, value) if name in HELD else (0 if value > 0 else -10, 0 if value < 0 else 10)
        for name, value in PRIOR.items()
    ]
    fitted = minimize(loss, prior, jac=True, method="L-BFGS-B", bounds=bounds).x
    return {name: round(each, 2) for name, each in zip(PRIOR, fitted.tolist(), strict=True)}


if __name__ == "__main__":
    fit(Path(sys.argv[1]), Path(sys.argv[2]), Runtime())
