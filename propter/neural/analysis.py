"""Fills a document's layers from one pass of the encoder."""

import numpy as np

from propter.neural.layers import causes, discourse, entities, roles, syntax
from propter.neural.matching import SECTION_WORDS, Section
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime
from propter.neural.trees import passages
from propter.text.document import Document, Event, Layer

LAYERS: tuple[Layer, ...] = (
    "sentences",
    "syntax",
    "roles",
    "units",
    "relations",
    "causes",
    "entities",
)


def parsed(reading: Reading, runtime: Runtime) -> Reading:
    """The reading with its states, tags and trees. It must have a word."""
    runtime.encode(reading)
    syntax.tag(reading)
    syntax.parse(reading)
    return reading


def sections_of(reading: Reading) -> list[Section]:
    return [Section.of(reading, *each) for each in passages(reading.trees.bounds, SECTION_WORDS)]


def index_sections(document: Document, runtime: Runtime) -> list[Section]:
    """What the search index keeps of a document, without annotating it again."""
    reading = Reading(document, runtime)
    return sections_of(parsed(reading, runtime)) if len(reading) else []


def analyse(document: Document, runtime: Runtime) -> list[Section]:
    """Annotates the document in place, and gives its sections for the search index."""
    document.sources |= dict.fromkeys(LAYERS, f"model:{runtime.name}")
    reading = Reading(document, runtime)
    if not len(reading):
        return []
    trees = parsed(reading, runtime).trees
    syntax.annotate(reading)
    document.units = discourse.find_units(reading)
    document.events, document.relations, document.causes = [], [], []
    is_predicate = (reading.tags["predicate"] == 1) & ~trees.attached_as("aux")
    is_event, is_clause = causes.event_heads(trees), causes.clause_heads(trees)
    for start, end in passages(trees.bounds, SECTION_WORDS):
        predicates = start + np.flatnonzero(is_predicate[start:end])
        effects = start + np.flatnonzero(is_event[start:end])
        document.events += roles.find_events(reading, predicates)
        document.relations += discourse.find_relations(reading, start, end)
        document.causes += causes.find_links(reading, effects, is_event, is_clause)
    add_linked_events(document)
    document.entities = entities.find_entities(reading, entities.mention_types(reading))
    return sections_of(reading)


def add_linked_events(document: Document) -> None:
    """The ends of a causal link are events, also where they are no predicates: "the storm"."""
    heads = {head for link in document.causes for head in (link.effect_head, link.cause_head)}
    heads -= {event.head for event in document.events}
    document.events += [
        Event(word.span, word.lemma) for word in document.words if word.span in heads
    ]
    document.events.sort(key=lambda event: event.head)
