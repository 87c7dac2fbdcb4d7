"""The causes that recur in a collection."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from propter.neural.arrays import Array
from propter.neural.reading import Reading
from propter.reasoners.findings.grouping import by_typicality, groups
from propter.reasoners.findings.instances import Told, cause_digest, effect_digest
from propter.reasoners.findings.results import Instance, RecurringCause
from propter.reasoners.findings.survey import Survey
from propter.reasoners.findings.topics import on_topic
from propter.reasoners.findings.vocabulary import VAGUE
from propter.reasoners.replies import Quote
from propter.text.pronouns import pronoun

LABEL_WORDS = range(2, 8)  # a label of this length says enough, and reads at a glance


class Member(NamedTuple):
    document: str
    told: Told


def recurring_causes(survey: Survey, topic: Reading | None) -> list[RecurringCause]:
    digests = survey.each("causes", cause_digest)
    members = [Member(name, Told(*row)) for name, each in digests.items() for row in each.rows]
    if not members:
        return []
    vectors = np.concatenate([each.vectors for each in digests.values() if each.rows])
    wanted = ~np.array(boilerplate(members))
    if topic is not None:
        effects = [
            each.vectors for each in survey.each("effects", effect_digest).values() if each.rows
        ]
        told = [member.told for member in members]
        wanted &= on_topic(topic, survey.runtime, told, np.concatenate(effects))
    found = grouped([members[row] for row in np.flatnonzero(wanted)], vectors[wanted])
    return [described(survey, group) for group in sorted(map(distinct, found), key=rank)]


def grouped(members: list[Member], vectors: Array) -> list[list[Member]]:
    """Shortages by what ran out, as vectors put memory too near to disk; the rest by meaning."""
    rows_of: dict[str | None, list[int]] = defaultdict(list)
    for row, member in enumerate(members):
        rows_of[member.told.shortage].append(row)
    others = rows_of.pop(None, [])
    found = [[rows[at] for at in by_typicality(vectors[rows])] for rows in rows_of.values()]
    if others:
        _, documents = np.unique([members[row].document for row in others], return_inverse=True)
        found += [[others[at] for at in group] for group in groups(vectors[others], documents)]
    return [[members[row] for row in rows] for rows in found]


def boilerplate(members: list[Member]) -> list[bool]:
    """A link that tells of no trouble, and stands word for word in several documents."""

    def wording(told: Told) -> tuple[str, ...]:
        return *told.cause[0].split(), "", *told.effect[0].split()

    counts = Counter(words for _, words in {(name, wording(told)) for name, told in members})
    return [
        counts[wording(told)] > 1 and not (told.is_trouble or told.effect_is_trouble)
        for _, told in members
    ]


def distinct(group: list[Member]) -> list[Member]:
    """Without retellings. Trouble comes first, and each document's first before any second."""
    effects: dict[str, list[set[str]]] = {}
    firsts: list[Member] = []
    others: list[Member] = []
    for member in sorted(group, key=lambda member: not member.told.effect_is_trouble):
        own, known = set(member.told.effect_stems) - VAGUE, effects.setdefault(member.document, [])
        if not any(own <= other or other <= own for other in known):
            (others if known else firsts).append(member)
            known.append(own)
    return firsts + others


def rank(group: list[Member]) -> tuple[object, ...]:
    told = [member.told for member in group]
    return (
        -len({member.document for member in group}),
        -max(each.is_trouble + each.effect_is_trouble for each in told),
        -sum(each.confidence for each in told),
        told[0].link,
    )


def described(survey: Survey, group: list[Member]) -> RecurringCause:
    documents = len({member.document for member in group})
    labelled = min(group, key=lambda member: _unfitness(member.told))
    ordered = [
        labelled,
        *(each for each in group[:documents] if each.document != labelled.document),
    ]
    chosen = {each.told.link for each in ordered}
    ordered += [each for each in group if each.told.link not in chosen]
    instances = [
        Instance(
            name,
            survey.records[name].origin,
            survey.records[name].date,
            Quote(*told.cause),
            Quote(*told.effect),
            told.kind,
            told.confidence,
            told.link,
            told.stance,
            Quote(*told.claimant) if told.claimant else None,
        )
        for name, told in ordered
    ]
    return RecurringCause(labelled.told.label, documents, len(group), instances)


def _unfitness(told: Told) -> tuple[bool, int, bool, bool]:
    """Of a label. Among equals, the most typical is taken."""
    words = told.label.split()
    excess = max(LABEL_WORDS.start - len(words), len(words) - LABEL_WORDS.stop + 1, 0)
    return not told.is_trouble, excess, not told.effect_is_trouble, any(map(pronoun, words))
