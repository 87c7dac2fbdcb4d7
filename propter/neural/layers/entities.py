"""Mentions, their types and coreference, decided on head words (Dobrovolskii 2021)."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from propter.corpora.examples import PROBE_LABELS
from propter.neural.arrays import Array, Pairs, columns, distance_class, expand_ranges
from propter.neural.layers.edges import SpanKind, find_spans
from propter.neural.layers.event_chains import join_verbs
from propter.neural.layers.linking import Linker
from propter.neural.layers.referring import link_bias, referring_forms
from propter.neural.layers.speakers import find_voices
from propter.neural.layers.syntax import TAGGED_AT_ONCE
from propter.neural.reading import Reading
from propter.neural.trees import PAIR_FEATURES
from propter.text.document import Entity, Mention

ENTITY_TYPES = PROBE_LABELS["mention"]
COREFERENCE_FEATURES = PAIR_FEATURES + 6
NEAR_MENTIONS = 60  # each mention is compared with so many before it,
NAMESAKES = 4  # and with the last few that share a name or a head with it
NAMESAKE_REACH = 5000  # words
MENTIONS_AT_ONCE = 400


class Mentions(NamedTuple):
    """In the order of their heads."""

    heads: Array
    types: Array
    ranges: Array
    wordings: Array  # mentions with the same words, determiners apart, have the same number
    lemmas: Array  # likewise for the head's lemma
    quotations: Array  # 0 outside quotation marks, else the number of the quotation


def mention_types(reading: Reading) -> Array:
    """For each word, the type of the mention that it heads, or 0."""
    starts = range(0, len(reading), TAGGED_AT_ONCE)
    chunks = (reading.states[start : start + TAGGED_AT_ONCE] for start in starts)
    scores = np.concatenate([reading.networks.run("mention", chunk) for chunk in chunks])
    is_mention = np.logaddexp.reduce(scores[:, 1:], axis=1) > scores[:, 0]
    return np.asarray(is_mention * (scores[:, 1:].argmax(1) + 1))


def numbering(values: list[str]) -> Array:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(value.lower(), len(numbers)) for value in values], np.int64)


def quotations(reading: Reading) -> Array:
    """A quotation ends with its block at the latest."""
    marks = np.cumsum([form in ('"', "“", "”") for form in reading.forms])
    at_block_start = np.maximum.accumulate(np.r_[0, marks[:-1]] * reading.opens_block)
    return np.asarray((marks - at_block_start) % 2 * marks)


def describe(reading: Reading, heads: Array, types: Array) -> Mentions:
    chunks = np.split(heads, range(MENTIONS_AT_ONCE, len(heads), MENTIONS_AT_ONCE))
    ranges = np.concatenate([find_spans(reading, each, each, SpanKind.MENTION) for each in chunks])
    determiner = reading.trees.tagged("DET")
    wordings = [
        " ".join(reading.forms[start + (determiner[start] and end - start > 1) : end])
        for start, end in ranges.tolist()
    ]
    lemmas = numbering([reading.lemmas[head] for head in heads.tolist()])
    return Mentions(
        heads, types[heads], ranges, numbering(wordings), lemmas, quotations(reading)[heads]
    )


def name_words(reading: Reading, mentions: Mentions) -> list[set[str]]:
    """Each mention's head and, for a name, its other parts: "Curie" recalls "Marie Curie"."""
    names = {head: {reading.lemmas[head].lower()} for head in mentions.heads.tolist()}
    for word in np.flatnonzero(reading.trees.attached_as("flat")).tolist():
        names.get(reading.trees.heads[word], set()).add(reading.lemmas[word].lower())
    return list(names.values())


def antecedent_pairs(reading: Reading, mentions: Mentions) -> list[tuple[Pairs, Array]]:
    """In batches: each mention with earlier ones and itself, and the numbers of those others."""
    names, batches = name_words(reading, mentions), []
    seen: dict[str, list[int]] = defaultdict(list)
    for start in range(0, len(names), MENTIONS_AT_ONCE):
        order = np.arange(start, min(start + MENTIONS_AT_ONCE, len(names)))
        group, earlier = expand_ranges(np.maximum(order - NEAR_MENTIONS, 0), order + 1)
        namesakes = []
        for number in order.tolist():
            for word in names[number]:
                namesakes += [number * len(names) + other for other in seen[word][-NAMESAKES:]]
                seen[word].append(number)
        keys = np.union1d(order[group] * len(names) + earlier, np.array(namesakes, np.int64))
        keys = keys[np.subtract(*mentions.heads[list(divmod(keys, len(names)))]) <= NAMESAKE_REACH]
        later, earlier = divmod(keys, len(names))
        left, right = mentions.heads[later], mentions.heads[earlier]
        quoted, was_quoted = mentions.quotations[later], mentions.quotations[earlier]
        features = columns(
            *reading.trees.pair_features(left, right),
            distance_class(later - earlier),
            (mentions.wordings[later] == mentions.wordings[earlier])
            + 2 * (mentions.lemmas[later] == mentions.lemmas[earlier])
            + 4 * np.isin(keys, namesakes)
            + 8 * (mentions.types[later] == mentions.types[earlier]),
            mentions.types[later],
            mentions.types[earlier],
            reading.trees.upos[left],
            (quoted > 0) + 2 * (was_quoted > 0) + 4 * (quoted == was_quoted),
        )
        batches.append((Pairs(left, right, features, later - start), earlier))
    return batches


def likely_antecedents(reading: Reading, mentions: Mentions) -> list[list[int]]:
    """For each mention, the earlier ones that score above having none, best first."""
    forms = referring_forms(reading, mentions.heads)
    found: list[list[int]] = []
    for pairs, earlier in antecedent_pairs(reading, mentions):
        scores, later = reading.score("coreference", pairs)[:, 0], len(found) + pairs.group
        margins = scores - scores[later == earlier][pairs.group]
        margins += link_bias(
            forms[later],
            mentions.lemmas[later] == mentions.lemmas[earlier],
            mentions.wordings[later] == mentions.wordings[earlier],
        )
        likely = np.flatnonzero((margins > 0) & (later != earlier))
        batch: list[list[int]] = [[] for _ in range(pairs.group[-1] + 1)]
        for pair in likely[np.argsort(-margins[likely], kind="stable")].tolist():
            batch[pairs.group[pair]].append(int(earlier[pair]))
        found += batch
    return found


def link_mentions(
    reading: Reading, mentions: Mentions, antecedents: list[list[int]]
) -> list[Entity]:
    heads, features = mentions.heads, reading.networks.inventory.features
    is_person = mentions.types == ENTITY_TYPES.index("person")
    is_organization = mentions.types == ENTITY_TYPES.index("organization")
    is_plural = np.array(["Number=Plur" in each for each in features])[reading.tags["features"]]
    can_speak = np.zeros(len(reading), bool)
    can_speak[heads] = is_organization | is_person
    voices = find_voices(reading, can_speak, quotations(reading))
    is_named = is_person & reading.trees.tagged("PROPN")[heads]
    names = [
        words if named else set()
        for words, named in zip(name_words(reading, mentions), is_named, strict=True)
    ]
    is_group = is_organization | is_plural[heads]
    chains = Linker(reading, heads, is_group, names, voices).link(antecedents)
    is_verb = reading.trees.tagged("VERB")

    def mention(number: int) -> Mention:
        """As in OntoNotes, a verb stands for its clause."""
        head = reading.spans[heads[number]]
        span = head if is_verb[heads[number]] else reading.span(*mentions.ranges[number])
        return Mention(span, head)

    return [
        Entity(ENTITY_TYPES[np.bincount(mentions.types[each]).argmax()], list(map(mention, each)))
        for each in chains
    ]


def find_entities(reading: Reading, types: Array) -> list[Entity]:
    """In the order of the text, as are their mentions. Verbs come from the document's events."""
    if not types.any():
        return []
    mentions = describe(reading, np.flatnonzero(types), types)
    entities = link_mentions(reading, mentions, likely_antecedents(reading, mentions))
    joined = [Entity(each.type, sorted(each.mentions)) for each in join_verbs(reading, entities)]
    return sorted(joined, key=lambda entity: entity.mentions[0])
