"""What each sentence is about, and how entity chains cross discourse relations."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import NamedTuple

from propter.errors import PropterError
from propter.settings import Scheme
from propter.text.document import Centers, Document, Event, Mention, Span, Transition, Word
from propter.text.pronouns import DEMONSTRATIVES

SUBJECT, OBJECT, OTHER = range(3)
ROLE_RANKS = {"nsubj": SUBJECT, "csubj": SUBJECT, "obj": OBJECT, "iobj": OBJECT}
GUM_ROLE_RANKS = {"nsubj": 0, "csubj": 0, "obj": 1, "ccomp": 1, "compound": 3, "expl": 4}
LABELLED_ROLES = ("ARG0", "ARG1", "ARG2", "ARG3", "ARG4")


class _Occurrence(NamedTuple):
    mention: Mention
    entity: int
    sentences_since: int | None  # the entity's last mention, if it has one


def mark_centering(document: Document, scheme: Scheme = "textbook") -> None:
    """Gives each sentence its centers and its transition.

    `textbook` follows Brennan, Friedman and Pollard (1987): centers rank by grammatical role, and
    the backward one is the shared entity that ranked highest in the sentence before. `gum` follows
    that corpus: centers rank by givenness first, and the current sentence's ranks decide.
    """
    if scheme not in _RANKINGS:
        raise PropterError(f"{scheme!r} is no scheme of centering. Choose textbook or gum.")
    rank = _RANKINGS[scheme]
    document.sources["centering"] = f"rules:centering-{scheme}"
    document.centering = []
    before: dict[int, Mention] = {}
    center_before: int | None = None
    for sentence, occurrences in zip(document.sentences, _occurrences(document), strict=True):
        forward: dict[int, Mention] = {}
        for each in sorted(occurrences, key=lambda each: rank(document, each)):
            forward.setdefault(each.entity, each.mention)
        deciding = forward if scheme == "gum" else before
        center = next((each for each in deciding if each in forward and each in before), None)
        transition = _transition(center, center_before, next(iter(forward), None))
        if forward or scheme != "gum":  # GUM passes over a sentence with no mention
            center_before = center
        if scheme == "gum" and forward and not document.centering:  # and opens with this label
            transition = "establishment"
        backward = None if center is None else forward[center]
        document.centering.append(Centers(sentence, tuple(forward.values()), backward, transition))
        before = forward


def _transition(center: int | None, center_before: int | None, preferred: int | None) -> Transition:
    if center is None:
        return "null" if center_before is None else "zero"
    if center_before is None:
        return "establishment"
    if center == center_before:
        return "continue" if center == preferred else "retain"
    return "smooth-shift" if center == preferred else "rough-shift"


def _occurrences(document: Document) -> list[list[_Occurrence]]:
    """The mentions of each sentence."""
    starts = [sentence.start for sentence in document.sentences]
    found: list[list[_Occurrence]] = [[] for _ in starts]
    for number, entity in enumerate(document.entities):
        last: int | None = None
        for mention in entity.mentions:
            place = bisect_right(starts, mention.head.start) - 1
            since = None if last is None else place - last
            found[place].append(_Occurrence(mention, number, since))
            last = place
    return found


def _word_at(document: Document, span: Span) -> Word:
    return document.words[bisect_right(document.words, span.start, key=lambda word: word.span.end)]


def _depth(document: Document, word: Word) -> int:
    depth = 0
    while word.head >= 0:
        word, depth = document.words[word.head], depth + 1
    return depth


def _relation(word: Word) -> str:
    return word.relation.partition(":")[0]


def _textbook_rank(document: Document, occurrence: _Occurrence) -> tuple[int, ...]:
    """Subject, object, the rest; then the higher clause, and the earlier mention."""
    word = _word_at(document, occurrence.mention.head)
    while _relation(word) in ("conj", "appos") and word.head >= 0:  # these share a role
        word = document.words[word.head]
    role = ROLE_RANKS.get(_relation(word), OTHER)
    return role, _depth(document, word), occurrence.mention.head.start


def _gum_rank(document: Document, occurrence: _Occurrence) -> tuple[int, ...]:
    """Givenness; pronouns; role; definite phrases, names, other nouns; people; order."""
    span, since = occurrence.mention.span, occurrence.sentences_since
    word = _word_at(document, occurrence.mention.head)
    opener = document[_word_at(document, span).span].lower()
    if word.upos == "PRON":
        form = 0
    elif word.upos not in ("NOUN", "PROPN"):
        form = 4
    elif opener == "the" or opener in DEMONSTRATIVES:
        form = 1
    else:
        form = 2 if word.upos == "PROPN" else 3
    return (
        2 if since is None else since > 1,
        form > 0,
        GUM_ROLE_RANKS.get(_relation(word), OTHER),
        form,
        document.entities[occurrence.entity].type != "person",
        span.start,
        -span.end,
    )


_RANKINGS: dict[Scheme, Callable[[Document, _Occurrence], tuple[int, ...]]] = {
    "textbook": _textbook_rank,
    "gum": _gum_rank,
}


def mark_chains(document: Document) -> None:
    """Gives each discourse relation its cross-argument label (Schenk 2019, chapter 9).

    A label has a character for each of ARG0 to ARG4 of the second argument's main predicate: X if
    the role is not overt, the number of the role that its entity has in the first argument, or
    else 5 to 9. So in 06XXX the agent goes on, with a new patient.
    """
    # An entity goes by the head of its first mention, and a filler that is no mention by its own.
    entity_of = {
        mention.head: entity.mentions[0].head
        for entity in document.entities
        for mention in entity.mentions
    }
    events = sorted(document.events, key=lambda event: event.head)

    def participants(event: Event | None) -> dict[int, Span]:
        return {
            LABELLED_ROLES.index(argument.role): entity_of.get(argument.head, argument.head)
            for argument in (event.arguments if event else [])
            if argument.role in LABELLED_ROLES
        }

    def label(first: Span, second: Span) -> str | None:
        if not (later := _main_predicate(document, events, second, first)):
            return None
        earlier = participants(_main_predicate(document, events, first, second))
        role_before = {entity: role for role, entity in sorted(earlier.items(), reverse=True)}
        characters = ["X"] * len(LABELLED_ROLES)
        for role, entity in participants(later).items():
            characters[role] = str(role_before.get(entity, role + len(LABELLED_ROLES)))
        return "".join(characters)

    document.relations = [
        relation._replace(chains=label(relation.first, relation.second))
        for relation in document.relations
    ]


def _main_predicate(
    document: Document, events: list[Event], span: Span, other: Span
) -> Event | None:
    """The highest predicate of one argument of a relation, which may enclose the other."""

    def height(event: Event) -> tuple[int, bool]:
        word = _word_at(document, event.head)
        is_copula = word.relation == "cop"  # stands for its clause, though it hangs below
        return _depth(document, word) - is_copula, not is_copula

    start, end = (bisect_left(events, at, key=lambda event: event.head.start) for at in span)
    own = [
        event
        for event in events[start:end]
        if event.roleset and not (span.contains(other) and other.contains(event.head))
    ]
    return min(own, key=height, default=None)
