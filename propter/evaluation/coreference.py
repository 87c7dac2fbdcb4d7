"""Coreference from predicted mentions. Chains are scored by scorch, on gold words and sentences."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scorch import scores

from propter.corpora.coreference import PronounCase, read_gap, read_litbank, read_winobias
from propter.corpora.gum import gum_files, read_entities, read_gum
from propter.evaluation.measures import Figures, f1, gold_tokens, on_all_cores, share
from propter.neural.analysis import analyse
from propter.neural.runtime import Runtime
from propter.text.document import Document, Span
from propter.text.pronouns import pronoun

Chains = Sequence[Sequence[Span]]

METRICS = {"MUC": scores.muc, "B3": scores.b_cubed, "CEAF-e": scores.ceaf_e}
LITBANK_TYPES = ("person", "place", "organization")


def chain_figures(found: Sequence[Chains], wanted: Sequence[Chains]) -> Figures:
    """As in CoNLL-2012, the counts of all documents are summed before they are divided."""
    totals = np.zeros((len(METRICS), 2, 2))  # for recall and for precision: right, out of
    for pair in zip(wanted, found, strict=True):
        sides = [[set(chain) for chain in side] for side in pair]
        chains, mentions = np.array([[len(side), sum(map(len, side))] for side in sides]).T
        counts = mentions - chains, mentions, chains
        for total, metric, count in zip(totals, METRICS.values(), counts, strict=True):
            total += np.c_[metric(*sides)[:2] * count, count]
    recall, precision = (totals[..., 0] / totals[..., 1].clip(1)).T
    results = 200 * recall * precision / (recall + precision).clip(1e-9)
    return {
        "CoNLL F1": float(results.mean()),
        **dict(zip(METRICS, results.tolist(), strict=True)),
        "mentions": f1(_mentions(found), _mentions(wanted)),
    }


def _mentions(documents: Sequence[Chains]) -> set[tuple[int, Span]]:
    return {(n, span) for n, chains in enumerate(documents) for chain in chains for span in chain}


def analysed(documents: list[Document], runtime: Runtime) -> list[Document]:
    on_all_cores(lambda document: analyse(document, runtime), documents)
    return documents


def chains_of(document: Document, types: Sequence[str] | None = None) -> Chains:
    return [
        [mention.span for mention in entity.mentions]
        for entity in document.entities
        if types is None or entity.type in types
    ]


def ontonotes_chains(document: Document) -> Chains:
    """OntoNotes takes a phrase with its appositions as one mention, and has no singletons."""
    anchor_of = {
        word.span: document.words[word.head].span
        for word in document.words
        if word.relation == "appos"
    }
    chains = []
    for entity in document.entities:
        heads = {mention.head for mention in entity.mentions}
        parts: dict[Span, list[int]] = defaultdict(list)
        for span, head in entity.mentions:
            while anchor_of.get(head) in heads:
                head = anchor_of[head]
            parts[head] += span
        if len(parts) > 1:
            chains.append([Span(min(offsets), max(offsets)) for offsets in parts.values()])
    return chains


def ontogum(data: Path, split: str, runtime: Runtime) -> Figures:
    """The model reads no speakers' names, as these are not in the text."""
    examples = read_gum(data, split)
    found = analysed([gold_tokens(example.document) for example in examples], runtime)
    aligned = [(each, gold) for each, gold in zip(found, examples, strict=True) if gold.chains]
    figures = chain_figures(
        [ontonotes_chains(each) for each, _ in aligned],
        [[chain for chain in gold.chains if len(chain) > 1] for _, gold in aligned],
    )
    own = [chains_of(read_entities(path)[0]) for path in gum_files(data, split)]
    with_singletons = chain_figures(list(map(chains_of, found)), own)
    return figures | {f"GUM's scheme, {name}": value for name, value in with_singletons.items()}


def litbank(data: Path, split: str, runtime: Runtime) -> Figures:
    """With singletons, for the types of entity that the corpus annotates."""
    novels = read_litbank(data, split)
    found = analysed([document for document, _ in novels], runtime)
    wanted = [chains for _, chains in novels]
    return chain_figures([chains_of(each, LITBANK_TYPES) for each in found], wanted)


def chosen(case: PronounCase) -> set[Span]:
    """The candidates that hold the head of a mention in the pronoun's chain."""
    return {
        candidate
        for entity in case.document.entities
        if any(mention.head == case.pronoun for mention in entity.mentions)
        for candidate in case.candidates
        if any(candidate.contains(mention.head) for mention in entity.mentions)
    }


def gap(data: Path, split: str, runtime: Runtime) -> Figures:
    def score(*forms: str) -> float:
        own = [case for case in cases if pronoun(case.document[case.pronoun]) in forms]
        return f1(
            [(n, span) for n, case in enumerate(own) for span in chosen(case)],
            [
                (n, span)
                for n, case in enumerate(own)
                for span, yes in case.candidates.items()
                if yes
            ],
        )

    cases = read_gap(data, split)
    analysed([case.document for case in cases], runtime)
    return {"F1": score("he", "she"), "F1, masculine": score("he"), "F1, feminine": score("she")}


def winobias(data: Path, split: str, runtime: Runtime) -> Figures:
    """How often the pronoun joins the right person, with the stereotype and against it."""

    def accuracy(part: str) -> float:
        cases = read_winobias(data, split, part)
        analysed([case.document for case in cases], runtime)
        return share(bool(chosen(case)) for case in cases)

    figures: Figures = {}
    for kind in (1, 2):
        pro, anti = (accuracy(f"{side}_stereotyped_type{kind}") for side in ("pro", "anti"))
        figures |= {
            f"type {kind}, with the stereotype": pro,
            f"type {kind}, against it": anti,
            f"type {kind}, gap": pro - anti,
        }
    return figures
