"""Event coreference: "the build failed ... the failure ... it"."""

from bisect import bisect_left
from collections import defaultdict, deque
from operator import attrgetter

from propter.neural.layers.referring import definite_nouns
from propter.neural.reading import Reading
from propter.text.document import Entity, Event, Mention, Span

REACH = 5  # sentences from the verb to the noun
VERBS_KEPT = 8  # of each roleset

_head = attrgetter("head")


def join_verbs(reading: Reading, entities: list[Entity]) -> list[Entity]:
    """Ties each definite noun with no antecedent to the nearest verb that says the same.

    The two must have the same roleset, and no role in which they differ.
    """
    chains = _EventChains(reading, entities)
    is_verb, is_definite = reading.trees.tagged("VERB"), definite_nouns(reading)
    verbs: dict[str | None, deque[Event]] = defaultdict(lambda: deque(maxlen=VERBS_KEPT))
    for event in reading.document.events:
        word = chains.word_of(event.head)
        if event.roleset and is_verb[word]:
            verbs[event.roleset].appendleft(event)
        elif is_definite[word]:
            fitting = (verb for verb in verbs[event.roleset] if chains.may_join(event, verb))
            if verb := next(fitting, None):
                chains.join(event, verb)
    return [entity for entity in chains.entities if entity.mentions]


class _EventChains:
    """Mentions are in the order of their heads."""

    def __init__(self, reading: Reading, entities: list[Entity]) -> None:
        self._reading, self.entities = reading, list(entities)
        self._number = {each.head: n for n, chain in enumerate(entities) for each in chain.mentions}

    def word_of(self, head: Span) -> int:
        return self._reading.words_in(head)[0]

    def may_join(self, noun: Event, verb: Event) -> bool:
        sentence = self._reading.trees.sentence
        distance = sentence[self.word_of(noun.head)] - sentence[self.word_of(verb.head)]
        if noun.head not in self._number or distance > REACH:
            return False
        fillers = {each.role: each.head for each in verb.arguments if each.role[-1].isdigit()}
        mentions, place = self._place(noun.head)
        # An event is not its own participant, so such an antecedent is a mistake.
        is_free = not place or (
            mentions[place - 1].head in fillers.values()
            and self._lemma(mentions[place - 1].head) != self._lemma(noun.head)
        )
        return (
            is_free
            and noun.head not in map(_head, verb.arguments)
            and all(self._same(head, fillers.get(role, head)) for role, _, head in noun.arguments)
        )

    def join(self, noun: Event, verb: Event) -> None:
        """The noun takes the rest of its chain along."""
        mentions, place = self._place(noun.head)
        source = self._number[noun.head]
        self.entities[source] = self.entities[source]._replace(mentions=mentions[:place])
        target = self._number.setdefault(verb.head, len(self.entities))
        if target == len(self.entities):
            self.entities.append(Entity("event", [Mention(verb.head, verb.head)]))
        joined = sorted(self.entities[target].mentions + mentions[place:], key=_head)
        self.entities[target] = Entity("event", joined)
        self._number |= {mention.head: target for mention in mentions[place:]}

    def _place(self, head: Span) -> tuple[list[Mention], int]:
        mentions = self.entities[self._number[head]].mentions
        return mentions, bisect_left(mentions, head, key=_head)

    def _same(self, one: Span, other: Span) -> bool:
        corefer = self._number.get(one, one) == self._number.get(other, other)
        return corefer or self._lemma(one) == self._lemma(other)

    def _lemma(self, head: Span) -> str:
        return self._reading.lemmas[self.word_of(head)].lower()
