"""Weighs an entity's candidates by their types, their fame and the text around its mentions."""

import re

from propter.linking.candidates import Candidate
from propter.linking.lookup import stem, words_of
from propter.linking.reader import Reader
from propter.linking.weights import score
from propter.linking.wordings import NEAR, Wordings
from propter.text.document import Document, Entity, Span

MOST_READ = 10  # candidates of one entity whose glosses the model reads
HOPELESS = -4.0  # no context lifts a candidate from such a score
PASSAGES = 2  # mentions whose surroundings are compared with a gloss
SLIGHT_LIKENESS = 0.1

# Types that the model often takes for one another.
_ALIKE = (
    {"place", "organization"},
    {"object", "substance", "plant", "place"},
    {"abstract", "event", "object"},
    {"abstract", "organization"},
)
_COMMON = frozenset(
    words_of(
        "and the for from with that this which who was were are has had have its his her their"
        " not but into about also than then they one used known based after before"
    )
)
_PLACED = re.compile(r", ([A-Z][a-z]+(?: [A-Z][a-z]+)*)\b(?!(?:,|,? and|,? or) [A-Z])( \w)?")
_DESCRIBED = re.compile(r"(?:,| \(|\s+is|\s+was)\s*((?:an?|the|our|my|their)\s[^,.;:()]{3,100})")
_NEXT_CAPITAL = re.compile(r" [A-Z][a-z]")
_LAST_CAPITAL = re.compile(r"[a-z,] [A-Z][a-z]+ $")


def content_words(text: str) -> set[str]:
    return {stem(word) for word in words_of(text) if len(word) > 2 and word not in _COMMON}


def weigh(
    document: Document, entity: Entity, found: list[Candidate], wordings: Wordings, reader: Reader
) -> None:
    """Adds to the evidence of each candidate."""
    _weigh_names(document, entity, found, wordings)
    naming = sorted({mention for each in found[:MOST_READ] for mention in each.mentions})
    own = content_words(" ".join(document[each.wording] for each in found[:MOST_READ]))
    near = " ".join(_near(document, mention.head) for mention in naming[: 2 * PASSAGES])
    near_words = content_words(near) - own
    for each in found:
        gloss, evidence = content_words(each.entry.gloss), each.evidence
        evidence["shared words"] = min(len(gloss & near_words), 3)
        evidence["time"] = entity.type == "time"
        if each.entry.fame is not None:
            evidence["fame"] = each.entry.fame - 0.5
        if each.is_name and entity.type == "place" and not each.entry.gloss[1:].islower():
            region = _region(document, each.wording, wordings)
            evidence["placed elsewhere"] = bool(region and gloss) and not region & gloss
    found.sort(key=lambda each: -score(each.evidence))
    hopeful = [each for each in found[:MOST_READ] if score(each.evidence) > HOPELESS]
    for each in hopeful:
        _weigh_type(entity, each, reader)
    if glossed := [each for each in hopeful if each.entry.gloss]:
        _weigh_likeness(document, entity, glossed, reader)


def _weigh_names(
    document: Document, entity: Entity, found: list[Candidate], wordings: Wordings
) -> None:
    """How each candidate fits all the names that the entity goes by."""
    names = {mention: span for mention in entity.mentions if (span := wordings.name(mention))}
    name_words = [set(words_of(text)) for text in {document[span] for span in names.values()}]
    for each in (each for each in found if each.is_name):
        facts, evidence, (start, end) = each.entry.facts, each.evidence, each.wording
        labels = {word for one in (facts.label, *facts.aliases) if one for word in words_of(one[0])}
        fitting = set(words_of(document[each.wording]))
        # The rest of "Will Harper" fits "William Harper"; that of "Ana Harper" does not.
        rests = [
            any(label.startswith(word) for word in words - fitting for label in labels)
            for words in name_words
            if fitting < words
        ]
        named = sum(mention in names for mention in each.mentions)
        evidence["has a longer name"] = bool(rests) and not any(rests)
        evidence["its longer name fits"] = any(rests)
        evidence["share of the names"] = named / max(len(names), 1)
        evidence["inside another name"] = len(fitting) == 1 and bool(
            _NEXT_CAPITAL.match(document.text, end)
            or (
                _LAST_CAPITAL.search(document.text[max(start - 30, 0) : start])
                and not evidence.get("after a title")
            )
        )
        if entity.type == "person":
            evidence["an office"] = not named
            evidence["a surname"] = "ending" in evidence
            evidence["one word of a person's name"] = not evidence["several words"]


def _region(document: Document, name: Span, wordings: Wordings) -> set[str]:
    """The words of "Maine" after "Portland, ", unless they go on a list or open a clause."""
    found = _PLACED.match(document.text, name.end)
    if not found:
        return set()
    kind = wordings.type_at(found.start(1))
    return content_words(found[1]) if kind == "place" or not (kind or found[2]) else set()


def _weigh_type(entity: Entity, candidate: Candidate, reader: Reader) -> None:
    entry = candidate.entry
    kind = entry.kind or (entry.facts.description and reader.kind_of(entry.facts.description))
    if kind == entity.type:
        candidate.evidence["same type"] = 1
    elif kind and not any({kind, entity.type} <= group for group in _ALIKE):
        candidate.evidence.update({"other type": 1, "other declared type": bool(entry.kind)})


def _weigh_likeness(
    document: Document, entity: Entity, glossed: list[Candidate], reader: Reader
) -> None:
    """The name itself is left out on both sides: it would speak for its best-known bearer."""
    name = re.compile(rf"\b{re.escape(document[glossed[0].wording])}\b", re.IGNORECASE)
    heads = [mention.head for mention in sorted(glossed[0].mentions)]
    apart = [heads[0], *(head for head in heads if head.start > heads[0].end + 2 * NEAR)]
    context = name.sub("", " ".join(_near(document, head) for head in apart[:PASSAGES]))
    glosses = [name.sub("", each.entry.gloss) for each in glossed]
    likeness = reader.likeness(context, glosses)
    for each, value in zip(glossed, likeness.tolist(), strict=True):
        each.evidence["likeness"] = max(value, 0)
        if each.entry.facts.description:
            is_famous = each.is_name and entity.type == "person" and each.entry.fame is not None
            each.evidence["unlike"] = _lack(value)
            each.evidence["unlike a public figure"] = is_famous * _lack(value / 2)
    said = (_DESCRIBED.match(document.text, mention.span.end) for mention in glossed[0].mentions)
    found = _DESCRIBED.match(document.text, glossed[0].wording.end) or next(
        filter(None, said), None
    )
    if found and glossed[0].is_name:  # "Ana Ruiz, a plumber"
        for each, value in zip(glossed, reader.likeness(found[1], glosses).tolist(), strict=True):
            if each.entry.facts.description:
                each.evidence["described otherwise"] = _lack(value / 2)


def _lack(likeness: float) -> float:
    """1 for no likeness at all, falling to 0 for a slight one."""
    return min(max(1 - likeness / SLIGHT_LIKENESS, 0), 1)


def _near(document: Document, span: Span) -> str:
    """The whole words on both sides."""
    start, end = max(span.start - NEAR, 0), span.end + NEAR
    words = document.text[start:end].split()
    return " ".join(words[start > 0 : len(words) - (end < len(document.text))])
