"""Catches a question that takes for granted what the text denies, only imagines or has reversed.

The `match` head finds "the alarm did not sound" for "why did the alarm sound?", since the two
differ in so little. These rules speak only then: when the text has the question's own words.
"""

import re
from typing import NamedTuple

from propter.kb.base import Factuality
from propter.reasoners.factuality import mark_factuality
from propter.reasoners.stems import stems
from propter.text.document import Document, Event, Span

CONTENT = ("NOUN", "PROPN", "ADJ", "NUM")
NEGATION = re.compile(r"n['’]t\b|\b(?:not|no|never|none|nothing|nobody|neither|without)\b", re.I)
MODAL = re.compile(
    r"\b(?:will|wo|would|shall|should|can|could|may|might|must|if)(?:n['’]t)?\b", re.I
)
# Stands just before an event that was near, or had in mind, and no more.
NOT_QUITE = re.compile(
    r"\b(?:(?:plan|intend|threaten|hop|want|propos|schedul|expect|suppos)\w* to(?: be)?"
    r"|(?:due|set|about|meant|going) to(?: be)?|(?:consider|contemplat|avoid|escap)\w*(?: being)?"
    r"|(?:prevent|stop|keep|kept|sav)\w*(?: \w+){1,5} from|almost|nearly|close to|short of)\s+$"
)
PAST = re.compile(r"\b(?:did|was|were)\b", re.I)
UNREAL = ("conditional", "future")
MAY_YET = re.compile(r"\b(?:may|might)\s+(?:be\s+)?$")
AGENTS, PATIENTS = ("nsubj", "obl:agent"), ("obj", "iobj", "nsubj:pass", "obl")
MUTUAL = {"meet", "marry", "divorce", "collide", "merge", "join", "fight", "play", "face", "agree"}
PASSIVE = re.compile(r"\b(?:was|were|is|are|be|been|being|got)\s+(?:\w+ly\s+|then\s+)?$")
NOMINAL = re.compile(r"(?:\b(?:the|an?|this|its|their|his|her|of)|['’]s)\s+$", re.I)
CLAUSE_EDGE = re.compile(r"[,;:]|\b(?:and|but|because|after|when|since|as|which|who|that)\b")


class Told(NamedTuple):
    """The event that fits a question best, as the text has it."""

    lemma: str
    factuality: Factuality
    sentence: str
    head: Span  # within the sentence


def is_contrary(question: Document, told: Told) -> bool:
    verbs = [at for at, word in enumerate(question.words) if word.upos == "VERB"]
    if len(verbs) != 1 or not (place := _place(question.words[verbs[0]].lemma, told)):
        return False
    before, after = told.sentence[: place.start], told.sentence[place.end :]
    if _is_swapped(question, verbs[0], before, after):
        return True
    if not _repeats(question, told.sentence):
        return False
    if NOT_QUITE.search(before) and PAST.search(question.text):
        asked_before = question.text[: question.words[verbs[0]].span.start]
        return not NOT_QUITE.search(asked_before) and not NEGATION.search(question.text)
    if place != told.head:
        return False
    if told.factuality.modality in UNREAL or MAY_YET.search(before):
        return not MODAL.search(question.text)
    asked = Event(question.words[verbs[0]].span, told.lemma)
    question.events = [asked]
    mark_factuality(question)
    # The parse and the bare words must both show the difference.
    worded_alike = bool(NEGATION.search(question.text)) == bool(NEGATION.search(told.sentence))
    return told.factuality.polarity != asked.polarity and not worded_alike


def _place(lemma: str, told: Told) -> Span | None:
    """Where the sentence has the question's verb: at the event's head, or else only once."""
    if lemma == told.lemma:
        return told.head
    forms = rf"\b{re.escape(lemma.rstrip('ey'))}\w?(?:e|es|s|ed|ing|y)?\b"
    places = [Span(*found.span()) for found in re.finditer(forms, told.sentence, re.I)]
    return told.head if told.head in places else places[0] if len(places) == 1 else None


def _repeats(question: Document, sentence: str) -> bool:
    """Whether the sentence has each content word of the question, apart from the verb."""
    asked = " ".join(question[word.span] for word in question.words if word.upos in CONTENT)
    return stems(asked) <= stems(sentence)


def _is_swapped(question: Document, verb: int, before: str, after: str) -> bool:
    """Whether the question's doer is done to in the text, and the other way round."""
    words = question.words

    def phrases(relations: tuple[str, ...]) -> set[str]:
        members = {at for at, w in enumerate(words) if w.head == verb and w.relation in relations}
        members |= {at for at, word in enumerate(words) if word.head in members}
        return stems(" ".join(question[words[at].span] for at in members))

    if words[verb].lemma in MUTUAL or NOMINAL.search(before):
        return False
    doer, done_to = stems(CLAUSE_EDGE.split(before)[-1]), stems(CLAUSE_EDGE.split(after)[0])
    if PASSIVE.search(before) or after.startswith(" by "):
        doer, done_to = done_to, doer
    elif not any(word.head == verb and word.relation in PATIENTS[:3] for word in words):
        return False  # "the door opened" is "he opened the door"
    return bool(phrases(AGENTS) & done_to - doer and phrases(PATIENTS) & doer - done_to)
