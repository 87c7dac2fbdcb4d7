"""Scores the words of the discourse as fillers of the roles that an event leaves out."""

from collections import Counter, defaultdict

import numpy as np

from propter.neural.arrays import Array, Pairs, columns, distance_class
from propter.neural.inventory import NUMBERED_ROLES
from propter.neural.layers.causes import clause_heads
from propter.neural.layers.roles import frame_features
from propter.neural.reading import Reading
from propter.neural.trees import PAIR_FEATURES
from propter.text.document import Event

ROLES = tuple(f"ARG{number}" for number in range(NUMBERED_ROLES))
FILLER_FEATURES = PAIR_FEATURES + NUMBERED_ROLES + 8
BEFORE, AFTER = 4, 2  # sentences in which a filler is sought


class Discourse:
    """What is known of each word as a possible filler, gathered once for a document."""

    def __init__(self, reading: Reading, events: list[Event], types: Array) -> None:
        self.reading, self.types = reading, types
        trees = reading.trees
        self.may_fill = (types > 0) | clause_heads(trees) | trees.attached_as("xcomp", "compound")
        lemmas = [lemma.lower() for lemma in reading.lemmas]
        counts = Counter(lemmas)
        self.frequency = distance_class(np.array([counts[lemma] for lemma in lemmas]))
        numbers = {lemma: number for number, lemma in enumerate(counts)}
        self.lemmas = np.array([numbers[lemma] for lemma in lemmas])
        self.word_at = {span.start: word for word, span in enumerate(reading.spans)}
        self.roles = np.zeros(len(reading), np.int64)  # a bit for each role that a word fills
        self.precedents: dict[str | None, dict[int, int]] = defaultdict(dict)  # role by lemma
        for event in events:
            for number, word in self.overt(event):
                self.roles[word] |= 1 << number
                self.precedents[event.roleset][self.lemmas[word]] = number + 1

    def overt(self, event: Event) -> list[tuple[int, int]]:
        """The number and the head word of each numbered role that the event has."""
        return [
            (ROLES.index(argument.role), self.word_at[argument.head.start])
            for argument in event.arguments
            if argument.role in ROLES
        ]

    def filler_pairs(self, events: list[Event]) -> Pairs:
        """Each event with the words that may fill a role of it. With itself means no filler."""
        reading, trees = self.reading, self.reading.trees
        predicates = np.array([self.word_at[event.head.start] for event in events])
        group, word = trees.around(predicates, BEFORE, AFTER)
        kept = self.may_fill[word] | (word == predicates[group])
        group, word = group[kept], word[kept]
        predicate = predicates[group]
        overt = [self.overt(event) for event in events]
        patterns = np.array([sum(1 << number for number, _ in each) for each in overt], np.int64)
        own = np.zeros(len(word), np.int64)  # 1 + the role that the word's lemma has here,
        precedent = np.zeros(len(word), np.int64)  # and in any event of this roleset
        lemmas, edges = self.lemmas[word], group.searchsorted(np.arange(len(events) + 1))
        for event, roles, start, end in zip(events, overt, edges, edges[1:], strict=False):
            for number, head in roles:
                own[start:end][lemmas[start:end] == self.lemmas[head]] = number + 1
            if known := self.precedents.get(event.roleset):
                precedent[start:end] = [known.get(each, 0) for each in lemmas[start:end].tolist()]
        features = columns(
            *trees.pair_features(predicate, word),
            patterns[group],
            own + 6 * precedent,
            self.roles[word],
            self.types[word],
            self.frequency[word],
            distance_class(reading.block[word] - reading.block[predicate]),
            *frame_features(reading, predicates, [event.roleset for event in events])[group].T,
        )
        return Pairs(predicate, word, features, group)
