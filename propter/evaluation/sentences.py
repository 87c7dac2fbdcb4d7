"""Syntax and semantic roles."""

from collections import defaultdict
from collections.abc import Hashable
from pathlib import Path

import numpy as np

from propter.corpora import ewt, gum
from propter.corpora.examples import Example
from propter.evaluation.measures import Figures, f1, gold_tokens, on_all_cores, raw_text
from propter.neural.analysis import parsed
from propter.neural.layers import roles, syntax
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime
from propter.text.document import Document, Event

Facts = dict[str, list[Hashable]]


def compare(pairs: list[tuple[Facts, Facts]]) -> Figures:
    """F1 for each kind of fact, over documents given as what was found and what was wanted."""
    sides: tuple[Facts, Facts] = defaultdict(list), defaultdict(list)
    for number, pair in enumerate(pairs):
        for side, facts in zip(sides, pair, strict=True):
            for name, each in facts.items():
                side[name] += [(number, fact) for fact in each]
    return {name: f1(sides[0][name], wanted) for name, wanted in sides[1].items()}


def syntax_facts(document: Document) -> Facts:
    """As in the CoNLL 2018 task: words align by their characters, and subtypes do not count."""
    words = document.words
    arcs = [(word.span, words[word.head].span if word.head >= 0 else None) for word in words]
    return {
        "words": [word.span for word in words],
        "sentences": list(document.sentences),
        "lemmas": [(word.span, word.lemma) for word in words],
        "UPOS": [(word.span, word.upos) for word in words],
        "features": [(word.span, word.features) for word in words],
        "UAS": list(arcs),
        "LAS": [(arc, w.relation.partition(":")[0]) for arc, w in zip(arcs, words, strict=True)],
    }


def score_syntax(examples: list[Example], runtime: Runtime) -> Figures:
    def facts(document: Document) -> Facts:
        syntax.annotate(parsed(Reading(document, runtime), runtime))
        return syntax_facts(document)

    golds = [example.document for example in examples]
    figures: Figures = {}
    for setting, strip in (("gold tokens", gold_tokens), ("raw text", raw_text)):
        found = on_all_cores(facts, map(strip, golds))
        scores = compare(list(zip(found, map(syntax_facts, golds), strict=True)))
        given = ("words", "sentences") if strip is gold_tokens else ()
        figures |= {f"{name}, {setting}": scores[name] for name in scores if name not in given}
    return figures


def ewt_syntax(data: Path, split: str, runtime: Runtime) -> Figures:
    return score_syntax(ewt.read_syntax(data, split), runtime)


def gum_syntax(data: Path, split: str, runtime: Runtime) -> Figures:
    return score_syntax(gum.read_gum(data, split), runtime)


def role_facts(given: list[Event], found: list[Event]) -> Facts:
    def arguments(events: list[Event]) -> list[Hashable]:
        return [(event.head, each.role, each.head) for event in events for each in event.arguments]

    return {
        "roles on heads, predicates given": arguments(given),
        "roles on heads, predicates found": arguments(found),
        "predicates": [event.head for event in found],
        "rolesets, predicates given": [(event.head, event.roleset) for event in given],
    }


def semantic_roles(data: Path, split: str, runtime: Runtime) -> Figures:
    """On gold tokens. Rolesets are scored apart from roles, and are never given."""

    def facts(gold: Document) -> tuple[Facts, Facts]:
        reading = parsed(Reading(gold_tokens(gold), runtime), runtime)
        given = roles.find_events(reading, reading.heads_of(event.head for event in gold.events))
        found = roles.find_events(reading, np.flatnonzero(reading.tags["predicate"]))
        return role_facts(given, found), role_facts(gold.events, gold.events)

    return compare(on_all_cores(facts, (each.document for each in ewt.read_roles(data, split))))
