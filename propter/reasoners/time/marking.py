"""Fills the layer "time": what the text states, then what the model reads between its lines."""

from itertools import pairwise

import numpy as np

from propter.kb.times import in_text_order
from propter.neural.layers.order import order_chances
from propter.neural.reading import Reading
from propter.reasoners.time.clauses import Clauses
from propter.reasoners.time.closure import Closure
from propter.reasoners.time.entries import log_entries
from propter.reasoners.time.normalise import normalise
from propter.reasoners.time.stated import clause_links, time_links
from propter.reasoners.time.tenses import find_tenses, governing_tense
from propter.text.document import Span
from propter.text.times import LIKELY, SURE, TemporalLink, Tense

SURE_FROM, LIKELY_FROM = 0.97, 0.6  # the head's own chances
SUBORDINATE = ("amod", "xcomp", "case", "compound", "mark", "acl", "csubj")

Pair = tuple[Span, Span]


def mark_time(reading: Reading) -> None:
    document = reading.document
    clauses = Clauses(document)
    tenses = find_tenses(clauses)
    document.tenses = sorted(tenses.values())
    document.times, document.order = normalise(
        document, lambda span: governing_tense(clauses, clauses.word_at(span.end - 1))
    )
    document.order += [*time_links(clauses, tenses, log_entries(document)), *clause_links(clauses)]
    closure = Closure(document)
    linked = {
        (min(heads), max(heads))
        for link in document.causes
        if len(heads := {link.cause_head, link.effect_head}) == 2
    }
    verbs = _main_verbs(clauses, tenses)
    unknown = []
    for pair in sorted({*linked, *pairwise(verbs)}):
        known = [each for each in (pair, pair[::-1]) if closure.begins_before(*each)]
        if known and pair in linked:
            document.order.append(TemporalLink(known[0][0], "begins-before", known[0][1]))
        elif not known and pair[0] in verbs and pair[1] in verbs:
            unknown.append((verbs[pair[0]], verbs[pair[1]]))
    stated = {frozenset((link.first, link.second)) for link in document.order}
    for link in _guesses(reading, clauses, unknown):
        if frozenset((link.first, link.second)) not in stated:
            document.order.append(link)
    document.order = in_text_order(list(set(document.order)))


def _main_verbs(clauses: Clauses, tenses: dict[int, Tense]) -> dict[Span, int]:
    """Those that tell of something that happened or will, in order, each with its word."""
    return {
        tense.head: word
        for word, tense in sorted(tenses.items())
        if clauses.words[word].upos == "VERB"
        and clauses.words[word].relation not in SUBORDINATE
        and clauses.events[word].polarity == "positive"
        and clauses.events[word].modality in ("actual", "future")
        and (tense.tense, tense.aspect) != ("present", "simple")
    }


def _guesses(
    reading: Reading, clauses: Clauses, pairs: list[tuple[int, int]]
) -> list[TemporalLink]:
    left, right = np.array(pairs, np.int64).reshape(-1, 2).T
    sentence = reading.trees.sentence
    near = (sentence[right] - sentence[left] < 2) & (reading.block[left] == reading.block[right])
    left, right = left[near], right[near]
    links = []
    for one, other, (before, after, _) in zip(
        left.tolist(), right.tolist(), order_chances(reading, left, right).tolist(), strict=True
    ):
        first, second = (one, other) if before > after else (other, one)
        if (chance := max(before, after)) >= LIKELY_FROM:
            grade = SURE if chance >= SURE_FROM else LIKELY
            heads = clauses.events[first].head, clauses.events[second].head
            links.append(TemporalLink(heads[0], "begins-before", heads[1], grade))
    return links
