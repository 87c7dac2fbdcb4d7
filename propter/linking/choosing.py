"""Chooses for each entity of a document one entry, or none."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from propter.linking.candidates import Candidate, candidates
from propter.linking.context import weigh
from propter.linking.lookup import Lookup, words_of
from propter.linking.reader import Reader
from propter.linking.weights import score
from propter.linking.wordings import Wordings
from propter.text.document import Document, Entity, Mention

LEAST_CONFIDENCE = 0.5
PLAIN_SCORE = 1.0  # of a wording alone
PARTIAL = frozenset({"ending", "beginning", "initials"})


class Link(NamedTuple):
    entity: Entity
    mentions: list[Mention]
    is_main: bool  # it holds for the entity, and not only for these mentions
    identity: str
    confidence: float
    wording: str  # the document's own words for it


class Choice(NamedTuple):
    entity: Entity
    part: Entity
    is_main: bool
    candidates: list[Candidate]

    def best(self) -> tuple[Candidate, float]:
        """The probability is shared among the candidates and "none of them"."""
        odds = [math.exp(score(each.evidence)) for each in self.candidates]
        return self.candidates[odds.index(max(odds))], max(odds) / (1 + sum(odds))


def link_document(
    document: Document, lookup: Lookup, reader: Reader, least: float = LEAST_CONFIDENCE
) -> list[Link]:
    return list(links_of(document, choices_of(document, lookup, reader), least))


def choices_of(document: Document, lookup: Lookup, reader: Reader) -> list[Choice]:
    """Each entity that has candidates, with all the evidence for them."""
    wordings, choices = Wordings(document, reader), []
    for entity in document.entities:
        found = candidates(document, entity, wordings, lookup)
        for number, part in enumerate(_parts(entity, found, wordings)):
            own = found if part == entity else candidates(document, part, wordings, lookup)
            if own:
                weigh(document, part, own, wordings, reader)
                choices.append(Choice(entity, part, number == 0, own))
    _weigh_coherence(document, choices, wordings)
    return choices


def links_of(document: Document, choices: list[Choice], least: float) -> Iterator[Link]:
    for choice in choices:
        best, confidence = choice.best()
        if confidence >= least:
            wording, identity = " ".join(document[best.wording].split()), best.entry.facts.iri
            mentions = choice.part.mentions
            yield Link(choice.entity, mentions, choice.is_main, identity, confidence, wording)


def _parts(entity: Entity, found: list[Candidate], wordings: Wordings) -> list[Entity]:
    """Coreference errs: mentions that plainly name different entries are taken apart.

    The part that is named most often comes first, and keeps the mentions that name nothing.
    """
    fitting: dict[Mention, set[str]] = defaultdict(set)
    plain: set[Mention] = set()
    for each in found:
        for mention in each.mentions:
            fitting[mention].add(each.entry.facts.iri)
        if each.is_name and score(each.evidence) > PLAIN_SCORE:
            plain.update(filter(wordings.name, each.mentions))
    groups: list[list[Mention]] = []
    for mention in sorted(plain):
        group = next((each for each in groups if fitting[each[0]] & fitting[mention]), None)
        if group is None:
            groups.append(group := [])
        group.append(mention)
    others = sorted(groups, key=len, reverse=True)[1:]
    apart = {mention for group in others for mention in group}
    main = [mention for mention in entity.mentions if mention not in apart]
    return [Entity(entity.type, mentions) for mentions in (main, *others)]


def _weigh_coherence(document: Document, choices: list[Choice], wordings: Wordings) -> None:
    """What the other entities are likely to be speaks for their relatives."""
    chosen: dict[str, set[int]] = defaultdict(set)
    in_full: dict[str, set[int]] = defaultdict(set)
    beside: dict[str, set[int]] = defaultdict(set)
    for number, choice in enumerate(choices):
        best, confidence = choice.best()
        if confidence >= LEAST_CONFIDENCE:
            chosen[best.entry.facts.iri].add(number)
            if best.is_name and not PARTIAL.intersection(best.evidence):
                in_full[best.entry.facts.iri].add(number)
            for neighbour in best.entry.neighbours:
                beside[neighbour].add(number)
    people = [each for each in document.entities if each.type == "person"]
    names = (wordings.name(mention) for each in people for mention in each.mentions)
    full_names = [words for span in names if span and len(words := words_of(document[span])) > 1]
    # A corpus's chains are complete, so there two entities are two things.
    is_guessed = document.sources.get("entities", "").startswith("model:")
    parts = {word for words in full_names for word in words}

    def by_another(numbers: set[int], own: int) -> bool:
        return len(numbers) > (own in numbers)

    for number, choice in enumerate(choices):
        for each in choice.candidates:
            iri, evidence = each.entry.facts.iri, each.evidence
            is_short = each.is_name and not evidence["several words"]
            is_person = choice.entity.type == "person"
            known = is_guessed and each.is_name and by_another(in_full[iri], number)
            evidence["named in full elsewhere"] = known
            evidence["person named in full elsewhere"] = known and is_person
            evidence["part of another name"] = (
                is_person
                and is_short
                and not (known or evidence["its longer name fits"])
                and words_of(document[each.wording])[0] in parts
            )
            evidence["related to another"] = by_another(beside[iri], number) or any(
                by_another(chosen[neighbour], number) for neighbour in each.entry.neighbours
            )
