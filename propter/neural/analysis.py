"""Fills a document's layers from one pass of the encoder."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from propter.neural.arrays import Array
from propter.neural.layers import causes, discourse, entities, roles, syntax
from propter.neural.layers.rhetoric import mark_rhetoric
from propter.neural.matching import SECTION_WORDS, Section
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime
from propter.neural.trees import passages
from propter.text.document import UNATTACHED, Document, Event, Layer, Span, Word
from propter.text.layers import anchored_events, is_gold
from propter.text.moving import settle_heads


def parsed(reading: Reading, runtime: Runtime) -> Reading:
    """The reading with its states, tags and trees. It must have a word."""
    runtime.encode(reading)
    syntax.tag(reading)
    syntax.parse(reading)
    if is_gold(reading.document, "tokens"):
        syntax.adopt_gold(reading)
    return reading


def sections_of(reading: Reading) -> list[Section]:
    return [Section.of(reading, *each) for each in passages(reading.trees.bounds, SECTION_WORDS)]


def index_sections(document: Document, runtime: Runtime) -> list[Section]:
    """What the search index keeps of a document, without annotating it again."""
    reading = Reading(document, runtime)
    return sections_of(parsed(reading, runtime)) if len(reading) and not document.language else []


def add_syntax(document: Document, runtime: Runtime) -> None:
    """Gives words and sentences to a document that was stored without. Its own are kept."""
    reading = Reading(document, runtime)
    if not len(reading):
        return
    sentences, words = document.sentences, document.words
    if document.language:  # the model cannot read it, so it is only split
        document.words = [Word(span, head=UNATTACHED) for span in reading.spans]
        document.sentences = document.units or [block.span for block in document.blocks]
    else:
        syntax.annotate(parsed(reading, runtime))
    document.sentences, document.words = sentences or document.sentences, words or document.words


def analyse(document: Document, runtime: Runtime) -> tuple[Reading, list[Section]]:
    """Fills the layers that `sources` does not name, and gives sections for the search index."""
    due = [layer for layer in LAYERS if layer not in document.sources]
    document.sources |= dict.fromkeys(due, f"model:{runtime.name}")
    reading = Reading(document, runtime)
    if not len(reading):
        return reading, []
    parsed(reading, runtime)
    reading.tags["mention"] = entities.mention_types(reading)
    is_imported = "tokens" in document.sources  # its words may lack columns that later steps need
    if "syntax" in due or is_imported or not document.words:
        sentences = document.sentences
        syntax.annotate(reading)
        document.sentences = sentences or document.sentences
    if is_imported:
        settle_heads(document, set(reading.spans), partial(_head_word, reading))
    for layer, fill in STEPS.items():
        if layer in due:
            fill(reading)
    if "roles" in due or "causes" in due:
        add_linked_events(document)
    return reading, sections_of(reading)


def _head_word(reading: Reading, span: Span) -> Span:
    return reading.spans[reading.trees.head_of(*reading.words_in(span))]


def by_passage(reading: Reading, wanted: Array) -> Iterator[Array]:
    """The words for which `wanted` holds, a passage at a time."""
    for start, end in passages(reading.trees.bounds, SECTION_WORDS):
        yield start + np.flatnonzero(wanted[start:end])


def fill_roles(reading: Reading) -> None:
    is_predicate = (reading.tags["predicate"] == 1) & ~reading.trees.attached_as("aux")
    anchored = {event.head: event for event in anchored_events(reading.document)}
    events = [
        event
        for predicates in by_passage(reading, is_predicate)
        for event in roles.find_events(reading, predicates)
    ]
    for event in events:
        if given := anchored.pop(event.head, None):
            event.polarity, event.modality = given.polarity, given.modality
    reading.document.events = [*events, *anchored.values()]


def fill_units(reading: Reading) -> None:
    reading.document.units = discourse.find_units(reading)


def fill_relations(reading: Reading) -> None:
    reading.document.relations = [
        relation
        for passage in passages(reading.trees.bounds, SECTION_WORDS)
        for relation in discourse.find_relations(reading, *passage)
    ]


def fill_causes(reading: Reading) -> None:
    is_event, is_clause = causes.event_heads(reading.trees), causes.clause_heads(reading.trees)
    reach = causes.phrase_reach(reading.trees)
    reading.document.causes = [
        link
        for effects in by_passage(reading, is_event)
        for link in causes.find_links(reading, effects, is_event, is_clause, reach)
    ]


def fill_entities(reading: Reading) -> None:
    reading.document.entities = entities.find_entities(reading, reading.tags["mention"])


STEPS: dict[Layer, Callable[[Reading], None]] = {
    "roles": fill_roles,
    "units": fill_units,
    "relations": fill_relations,
    "rhetoric": mark_rhetoric,
    "causes": fill_causes,
    "entities": fill_entities,
}
LAYERS: tuple[Layer, ...] = ("sentences", "syntax", *STEPS)


def add_linked_events(document: Document) -> None:
    """The ends of a causal link are events, also where they are no predicates: "the storm"."""
    heads = {head for link in document.causes for head in (link.effect_head, link.cause_head)}
    heads -= {event.head for event in document.events}
    document.events += [
        Event(word.span, word.lemma) for word in document.words if word.span in heads
    ]
    document.events.sort(key=lambda event: event.head)
