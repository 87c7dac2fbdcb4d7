"""Lets a question find an event by a participant that its sentence does not name."""

import numpy as np

from propter.kb.referents import best_mention
from propter.neural.arrays import Array
from propter.neural.matching import OBJECT, SAME_PLACE, SUBJECT, Section
from propter.text.document import Document
from propter.text.pronouns import pronoun


def with_stand_ins(sections: list[Section], document: Document) -> list[Section]:
    """Notes the name behind each pronoun, and the filler of each implicit argument."""
    openers = {sentence.start for sentence in document.sentences}
    found = [
        (mention.head.start, named.head.start, SAME_PLACE)
        for entity in document.entities
        if len(entity.mentions) > 1 and (named := best_mention(document, entity, openers))
        for mention in entity.mentions
        if mention != named and pronoun(document[mention.span])
    ]
    found += [
        (event.head.start, each.filler.head.start, SUBJECT if each.role == "ARG0" else OBJECT)
        for event in document.events
        for each in event.missing
        if each.filler
    ]
    table = np.array(found, np.int64).reshape(-1, 3)
    return [section._replace(stand_ins=within(section, table)) for section in sections]


def within(section: Section, table: Array) -> Array:
    """The rows that lie in the section, with word numbers for offsets."""
    starts = section.spans[:, 0]
    rows = table[((starts[0] <= table[:, :2]) & (table[:, :2] <= starts[-1])).all(1)]
    return np.asarray(np.c_[starts.searchsorted(rows[:, :2]), rows[:, 2]], np.int16)
