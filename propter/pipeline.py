"""The steps that fill a document's layers, in their order.

A layer that `Document.sources` names is left as it is, so a corpus's stands in for the model's.
"""

from copy import deepcopy
from dataclasses import replace

from propter.neural.analysis import analyse
from propter.neural.matching import Section
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime
from propter.reasoners.centering import mark_centering, mark_chains
from propter.reasoners.factuality import mark_factuality
from propter.reasoners.implicit.knowledge import Knowledge, shipped_knowledge
from propter.reasoners.implicit.resolve import mark_missing
from propter.reasoners.implicit.scene import Scene
from propter.reasoners.stances import mark_stances
from propter.reasoners.stand_ins import with_stand_ins
from propter.reasoners.time import mark_time
from propter.settings import DEFAULT_SETTINGS, Method, Settings
from propter.text.document import Document, Layer, Word
from propter.text.layers import (
    ABSENT,
    MODEL_COLUMNS,
    Treatment,
    blanked,
    drop_layers,
    given_words,
    is_gold,
)

# A layer that is predicted takes with it the gold that is stated in its terms.
RESTING_ON: dict[Layer, tuple[Layer, ...]] = {
    "sentences": ("syntax", "centering"),
    "entities": ("centering",),
    "units": ("rhetoric",),
}


def prepare(
    document: Document, runtime: Runtime, settings: Settings = DEFAULT_SETTINGS
) -> tuple[Reading, list[Section]]:
    """Fills all that implicit arguments depend on."""
    given = set(document.sources)
    reading, sections = analyse(document, runtime)
    timed = {tense.head for tense in document.tenses}
    stated = {e.head: (e.polarity, e.modality) for e in document.events if e.head in timed}
    if "factuality" not in given:
        mark_factuality(document)
    if is_gold(document, "time"):  # TimeML states the polarity and modality of its events
        for event in document.events:
            event.polarity, event.modality = stated.get(
                event.head, (event.polarity, event.modality)
            )
    if "causes" not in given:
        mark_stances(document)
    if "centering" not in given:
        mark_centering(document, settings.centering)
    if not given >= {"roles", "relations", "entities"}:
        mark_chains(document)
    return reading, sections


def annotate(
    document: Document,
    runtime: Runtime,
    settings: Settings = DEFAULT_SETTINGS,
    knowledge: Knowledge | None = None,
) -> list[Section]:
    """Annotates the document in place, and gives its sections for the search index."""
    reading, sections = prepare(document, runtime, settings)
    if "implicit" not in document.sources:
        knowledge = knowledge or shipped_knowledge(runtime.folder)
        document.sources["implicit"] = implicit_source(runtime.name, settings.method, knowledge)
        if sections:
            mark_missing(Scene(reading, sections), knowledge, settings.method)
    if "time" not in document.sources:
        document.sources["time"] = f"model:{runtime.name}"
        if sections:
            mark_time(reading)
    return with_stand_ins(sections, document)


def treat(
    document: Document,
    treatment: Treatment,
    runtime: Runtime,
    settings: Settings = DEFAULT_SETTINGS,
    knowledge: Knowledge | None = None,
) -> list[Section]:
    """As `annotate`, for a document that is to be stored: its gold words come through unchanged."""
    if treatment.tokens:
        document.sources.setdefault("tokens", f"model:{runtime.name}")
    if wanted := [layer for layer in treatment.predict if is_gold(document, layer)]:
        predicted = _without(document, wanted)
        annotate(predicted, runtime, settings, knowledge)
        document.predictions = dict.fromkeys(wanted, predicted)
    if not is_gold(document, "tokens"):
        return annotate(document, runtime, settings, knowledge)
    document.words = given = given_words(document)
    sections = annotate(document, runtime, settings, knowledge)
    _fill_columns(document, given)
    return sections


def _without(document: Document, layers: list[Layer]) -> Document:
    """A copy with none of the model's layers, and without these gold ones."""
    copy = deepcopy(document)
    resting = [each for layer in layers for each in RESTING_ON.get(layer, ())]
    ours = [layer for layer in copy.sources if layer != "tokens" and not is_gold(copy, layer)]
    drop_layers(copy, [*layers, *resting, *ours])
    copy.words = given_words(copy)
    if "syntax" in (*layers, *resting):
        copy.words = blanked(copy.words, tuple(MODEL_COLUMNS))
    copy.token_rows, copy.columns = [], ()
    return copy


def _fill_columns(document: Document, given: list[Word]) -> None:
    """Gold words take from the model only the columns that the corpus leaves wholly empty."""
    empty = [name for name in MODEL_COLUMNS if all(getattr(word, name) in ABSENT for word in given)]
    if "head" not in empty:  # the model's labels belong to its own tree
        empty = [name for name in empty if name != "relation"]
    document.filled_columns = tuple(sorted(empty))
    document.words = [
        replace(word, **{name: getattr(read, name) for name in empty})
        for word, read in zip(given, document.words, strict=True)
    ]


def implicit_source(model: str, method: Method, knowledge: Knowledge) -> str:
    return "+".join(filter(None, (f"model:{model}", method, knowledge.edition)))
