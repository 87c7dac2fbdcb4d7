"""Catches a question that takes for granted what the text denies, or only imagines.

The `match` head finds "the alarm did not sound" for "why did the alarm sound?", since the two
differ in so little. This rule speaks only then: when the text has all of the question's words.
"""

import re

from propter.kb.base import Factuality
from propter.neural.matching import STEM_LETTERS
from propter.reasoners.factuality import mark_factuality
from propter.text.document import Document, Event

CONTENT = ("VERB", "NOUN", "PROPN", "ADJ", "NUM")
NEGATION = re.compile(r"n['’]t\b|\b(?:not|no|never|none|nothing|nobody|neither|without)\b", re.I)
MODAL = re.compile(
    r"\b(?:will|wo|would|shall|should|can|could|may|might|must|if)(?:n['’]t)?\b", re.I
)
UNREAL = ("conditional", "future")


def main_event(question: Document) -> Event | None:
    """The question's verb, where it has only one."""
    verbs = [word for word in question.words if word.upos == "VERB"]
    if len(verbs) != 1:
        return None
    question.events = [Event(verbs[0].span, verbs[0].lemma)]
    mark_factuality(question)
    return question.events[0]


def repeats(question: Document, sentence: str) -> bool:
    """Whether the sentence has each content word of the question, apart from the verb."""
    told = {word[:STEM_LETTERS] for word in re.findall(r"\w+", sentence.casefold())}
    asked = " ".join(question[word.span] for word in question.words if word.upos in CONTENT[1:])
    return {word[:STEM_LETTERS] for word in re.findall(r"\w+", asked.casefold())} <= told


def is_contrary(question: Document, lemma: str, told: Factuality, sentence: str) -> bool:
    """`lemma`, `told` and `sentence` describe the event that fits the question best."""
    asked = main_event(question)
    if asked is None or asked.lemma != lemma or not repeats(question, sentence):
        return False
    if told.modality in UNREAL:
        return not MODAL.search(question.text)
    # The parse and the bare words must both show the difference.
    worded_alike = bool(NEGATION.search(question.text)) == bool(NEGATION.search(sentence))
    return told.polarity != asked.polarity and not worded_alike
