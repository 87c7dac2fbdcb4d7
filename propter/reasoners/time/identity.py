"""Which mentions surely tell of one and the same event, so that what is said of them must agree."""

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise

from propter.text.document import Document, Event, Span
from propter.text.pronouns import pronoun
from propter.text.times import STATED, SURE, TemporalLink

# "The outage began" tells of the outage.
OCCURRING = frozenset({"begin", "come", "happen", "occur", "start"})
REPEATING = re.compile(
    r"\b(?:again|another|second|third|twice|times|each|every|once more|next|repeatedly)\b", re.I
)
DEFINITE = re.compile(r"\bthe (?:[\w-]+ )?$", re.I)
INDEFINITE = re.compile(r"(?:an?|some|one|more|other) ", re.I)


def same_events(document: Document) -> list[TemporalLink]:
    """Mentions with the same words for the event and all its participants.

    Pods may restart twice: where two mentions each have a time, none of them are joined.
    """
    times = {time.span for time in document.times}
    stated = [link for link in document.order if link.confidence >= STATED]
    ordered = {end for link in stated for end in (link.first, link.second)}
    timed = {link.first for link in stated if link.second in times}
    present = {tense.head for tense in document.tenses if tense.tense in ("present", "future")}
    verbs = {tense.head for tense in document.tenses if tense.vendler or tense.tense}
    mentions = defaultdict(list)
    for event in document.events:
        happened = (event.polarity, event.modality) == ("positive", "actual")
        is_single = event.head in timed or event.head not in present  # not a habit
        if (
            event.head in ordered
            and happened
            and is_single
            and (key := _key(document, event, event.head in verbs))
        ):
            mentions[key].append(event.head)
    return [
        TemporalLink(first, "equals", second, SURE)
        for heads in mentions.values()
        if len(timed.intersection(heads)) < 2
        and not any(REPEATING.search(_sentence(document, head)) for head in heads)
        for first, second in pairwise(heads)
    ]


def _key(document: Document, event: Event, is_verb: bool) -> tuple[str, ...]:
    start, end = event.head
    if not is_verb:
        determiner = DEFINITE.search(document.text, max(start - 32, 0), start)
        is_narrowed = document.text.startswith((" of ", " to ", " on ", " in "), end)
        if not determiner or is_narrowed:
            return ()
        return (document.text[determiner.start() : end].lower(),)
    participants = [
        document[argument.span].lower()
        for argument in event.arguments
        if argument.role[3:4].isdigit() or argument.role == "ARGM-LOC"
    ]
    if not participants or any(pronoun(each) or INDEFINITE.match(each) for each in participants):
        return ()
    if event.lemma in OCCURRING and len(participants) == 1:
        return (participants[0],)
    return event.lemma, *sorted(participants)


def _sentence(document: Document, head: Span) -> str:
    number = bisect_right(document.sentences, head.start, key=lambda span: span.start)
    return document[document.sentences[number - 1]] if number else ""
