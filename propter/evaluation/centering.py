"""Centering transitions in GUM's scheme, against that corpus's own."""

from pathlib import Path

from propter.corpora.gum import gum_files, read_entities
from propter.evaluation.measures import Figures, on_all_cores, raw_text, share
from propter.neural.analysis import analyse
from propter.neural.runtime import Runtime
from propter.reasoners.centering import mark_centering
from propter.text.document import Document


def agreements(document: Document, gold: Document, transitions: list[str]) -> list[bool]:
    """For each gold sentence, whether one starts at the same place and has its transition."""
    mark_centering(document, "gum")
    found = {centers.sentence.start: centers.transition for centers in document.centering}
    return [
        found.get(sentence.start) == transition
        for sentence, transition in zip(gold.sentences, transitions, strict=True)
    ]


def gum_centering(data: Path, split: str, runtime: Runtime) -> Figures:
    def outcomes(path: Path) -> tuple[list[bool], list[bool]]:
        gold, transitions = read_entities(path)
        document = raw_text(gold)
        analyse(document, runtime)
        return agreements(gold, gold, transitions), agreements(document, gold, transitions)

    results = on_all_cores(outcomes, gum_files(data, split))
    return {
        "transitions, from gold annotations": share(each for given, _ in results for each in given),
        "transitions, from raw text": share(each for _, raw in results for each in raw),
    }
