"""Discourse units, connectives and relations, on GUM's gold tokens and sentences."""

from pathlib import Path

import numpy as np

from propter.corpora.gum import read_gum
from propter.evaluation.measures import Figures, gold_tokens, on_all_cores
from propter.evaluation.sentences import Facts, compare
from propter.neural.analysis import parsed
from propter.neural.layers import discourse
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime
from propter.text.document import DiscourseRelation, Document, Span


def level_two(sense: str) -> str:
    return ".".join(sense.split(".")[:2])


def with_best_senses(reading: Reading, given: list[DiscourseRelation]) -> list[DiscourseRelation]:
    """The same relations, each with the sense that the model gives its arguments."""
    senses = reading.networks.inventory.senses
    scores = discourse.sense_scores(reading, *discourse.relation_words(reading, given))
    scores[:, np.isin(senses, discourse.NO_SENSE)] = -np.inf
    best = scores.argmax(1)
    return [each._replace(sense=senses[sense]) for each, sense in zip(given, best, strict=True)]


def discourse_facts(
    reading: Reading,
    units: list[Span],
    connectives: list[Span],
    given: list[DiscourseRelation],
    found: list[DiscourseRelation],
) -> Facts:
    facts: Facts = {"units": [unit.start for unit in units], "connectives": list(set(connectives))}
    for kind in ("explicit", "implicit"):
        own = [(number, each.sense) for number, each in enumerate(given) if each.kind == kind]
        facts[f"{kind} senses, arguments given"] = [(n, level_two(sense)) for n, sense in own]
        facts[f"{kind} senses with direction, arguments given"] = list(own)
        facts[f"{kind} relations, end to end (sense and both heads)"] = [
            (level_two(each.sense), *sorted(reading.heads_of([each.first, each.second]).tolist()))
            for each in found
            if each.kind == kind and each.sense not in discourse.NO_SENSE
        ]
    return facts


def gum_discourse(data: Path, split: str, runtime: Runtime) -> Figures:
    def facts(gold: Document) -> tuple[Facts, Facts]:
        reading = parsed(Reading(gold_tokens(gold), runtime), runtime)
        given = [each for each in gold.relations if each.sense not in discourse.NO_SENSE]
        found = discourse_facts(
            reading,
            discourse.find_units(reading),
            [reading.span(*each) for each in discourse.find_connectives(reading, 0, len(reading))],
            with_best_senses(reading, given),
            discourse.find_relations(reading, 0, len(reading)),
        )
        connectives = [each.connective for each in given if each.connective]
        return found, discourse_facts(reading, gold.units, connectives, given, given)

    return compare(on_all_cores(facts, (example.document for example in read_gum(data, split))))
