"""A document as arrays over its words: who is who, who does what, and what is in focus."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import replace

import numpy as np

from propter.neural.arrays import Array
from propter.neural.layers.entities import quotations
from propter.neural.layers.fillers import ROLES, Discourse
from propter.neural.layers.roles import argument_words
from propter.neural.matching import Section
from propter.neural.reading import Reading
from propter.neural.trees import RELATIONS
from propter.reasoners.implicit.experience import NOUNS, slot_name, word_vectors
from propter.reasoners.implicit.patterns import Pattern
from propter.text.document import Event, Mention, Span

NONE = -1
ASIDES = ("acl:relcl", "appos", "case")  # after its head, a case marker is the genitive


class Scene:
    """The words and trees are the reading's. All other layers are its document's."""

    def __init__(self, reading: Reading, sections: list[Section]) -> None:
        self.reading, self.trees, self.vectors = reading, reading.trees, word_vectors(sections)
        self._word_at = {span.start: word for word, span in enumerate(reading.spans)}
        known = reading.networks.inventory.role_functions
        self.events = [event for event in reading.document.events if event.roleset in known]
        self.aligned_events = [self._aligned(event) for event in self.events]
        self.rolesets = [event.roleset or "" for event in self.events]
        self.predicates = np.array([self.word(event.head) for event in self.events], np.int64)
        self.is_noun = np.isin(self.trees.upos[self.predicates], NOUNS)
        self.types = reading.tags["mention"]
        self.discourse = Discourse(reading, self.aligned_events, self.types)
        self.quotations = quotations(reading)
        self.is_subject = self.trees.attached_as("nsubj")
        self.is_pronoun = self.trees.tagged("PRON")
        self.is_first_person = self.is_pronoun & has_feature(reading, "Person=1")
        self.is_second_person = self.is_pronoun & has_feature(reading, "Person=2")
        self.prominence = prominence(reading)
        self._note_entities()
        self._note_arguments()
        self._note_centers()
        self._note_relations()

    def word(self, head: Span) -> int:
        word = self._word_at.get(head.start)
        return self.reading.words_in(head)[0] if word is None else word

    def _aligned(self, event: Event) -> Event:
        """A corpus may have cut its words elsewhere than the reading does."""
        heads = [event.head, *(argument.head for argument in event.arguments)]
        if all(head.start in self._word_at for head in heads):
            return event
        head, *others = (self.reading.spans[self.word(each)] for each in heads)
        moved = zip(event.arguments, others, strict=True)
        return replace(event, head=head, arguments=[old._replace(head=new) for old, new in moved])

    def _note_entities(self) -> None:
        self.mentions: dict[int, Mention] = {}
        self.referent = np.arange(len(self.reading))  # the head of its entity's first mention
        self.antecedent = self.referent.copy()  # for a pronoun, the last fuller mention
        for entity in self.reading.document.entities:
            words = [self.word(mention.head) for mention in entity.mentions]
            self.mentions.update(zip(words, entity.mentions, strict=True))
            full = NONE
            for word in words:
                self.referent[word] = words[0]
                if not self.is_pronoun[word]:
                    full = word
                elif full != NONE:
                    self.antecedent[word] = full
        self.mention_count = np.bincount(self.referent)[self.referent]

    def _note_arguments(self) -> None:
        self.overt = np.full((len(self.events), len(ROLES)), NONE)
        self.patterns: list[Pattern] = []
        # Lists in the order of the text, each entry with the word of its predicate first.
        self.slots_of: dict[int, list[tuple[int, str]]] = defaultdict(list)
        self.by_slot: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self.by_event: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
        referent, nouns = self.referent.tolist(), self.is_noun.tolist()
        for number, predicate in enumerate(self.predicates.tolist()):
            roleset, overt = self.rolesets[number], 0
            for role, word in self.discourse.overt(self.aligned_events[number]):
                self.overt[number, role] = word
                overt |= 1 << role
                self.slots_of[referent[word]].append((predicate, slot_name(roleset, role)))
                self.by_slot[slot_name(roleset, role)].append((predicate, word))
                self.by_event[referent[predicate], role].append((predicate, word))
            self.patterns.append(Pattern(roleset, nouns[number], overt))

    def _note_centers(self) -> None:
        """The referents of each sentence's backward-looking and preferred centers."""
        self.backward, self.preferred = np.full((2, len(self.trees.bounds) - 1), NONE)
        for centers in self.reading.document.centering:
            sentence = self.trees.sentence[self.word(centers.sentence)]
            if centers.backward:
                self.backward[sentence] = self.referent[self.word(centers.backward.head)]
            if centers.forward:
                self.preferred[sentence] = self.referent[self.word(centers.forward[0].head)]

    def _note_relations(self) -> None:
        """For a word in one argument of a discourse relation, the words of the other."""
        relations = self.reading.document.relations
        offsets = np.array([(*each.first, *each.second) for each in relations]).reshape(-1, 4)
        ranges = self.reading.starts.searchsorted(offsets).tolist()
        self.other_argument = np.zeros((2, len(self.reading), 2), np.int32)
        self.is_contingent = np.zeros((2, len(self.reading)), bool)
        for relation, edges in zip(relations, ranges, strict=True):
            for side, (own, other) in enumerate([(edges[:2], edges[2:]), (edges[2:], edges[:2])]):
                self.other_argument[side, slice(*own)] = other
                self.is_contingent[side, slice(*own)] = relation.sense.startswith("Contingency")

    def filler(self, word: int, predicate: int) -> Mention:
        """The phrase or clause that a word heads, short of the predicate and of any aside.

        A pronoun of the third person gives way to the mention that it stands for.
        """
        reading = self.reading
        if not (self.is_first_person[word] or self.is_second_person[word]):
            word = int(self.antecedent[word])
        mention, trees = self.mentions.get(word), self.trees
        if mention and not mention.span.contains(reading.spans[predicate]):
            start, end = reading.words_in(mention.span)
        else:
            start, end = argument_words(trees, predicate, word)
        for other in range(word + 1, end):
            if trees.heads[other] == word and RELATIONS[trees.relations[other]] in ASIDES:
                end = max(int(trees.first[other]), word + 1)
                break
        while end > word + 1 and reading.forms[end - 1] == ",":
            end -= 1
        return Mention(reading.span(start, end), reading.spans[word])


def neighbours(uses: list[tuple[int, int]], predicate: int) -> tuple[int, int]:
    """The filler in the last use before this predicate, and that in the first one after it."""
    place = bisect_left(uses, (predicate,))
    return uses[place - 1][1] if place else NONE, uses[place][1] if place < len(uses) else NONE


def has_feature(reading: Reading, feature: str) -> Array:
    bundles = reading.networks.inventory.features
    return np.asarray(np.array([feature in each for each in bundles])[reading.tags["features"]])


def prominence(reading: Reading) -> Array:
    """The salience that each word owes to its syntax, with Lappin and Leass's (1994) weights."""
    trees = reading.trees
    in_noun_phrase = trees.attached_as("nmod", "compound", "appos")
    adverbial = trees.attached_as("obl")
    adverbial |= in_noun_phrase & adverbial[trees.heads]
    function = sum(
        weight * trees.attached_as(relation)
        for relation, weight in {"nsubj": 80, "obj": 50, "iobj": 40}.items()
    )
    return np.asarray(function + 80 * ~in_noun_phrase + 50 * ~adverbial)
