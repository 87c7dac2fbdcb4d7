"""The steps that fill a document's layers, in their order.

A layer that `Document.sources` names is left as it is, so a corpus's stands in for the model's.
"""

from propter.neural.analysis import analyse
from propter.neural.matching import Section
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime
from propter.reasoners.centering import mark_centering, mark_chains
from propter.reasoners.denials import drop_denied_links
from propter.reasoners.factuality import mark_factuality
from propter.reasoners.implicit.knowledge import Knowledge, shipped_knowledge
from propter.reasoners.implicit.resolve import mark_missing
from propter.reasoners.implicit.scene import Scene
from propter.reasoners.stand_ins import with_stand_ins
from propter.reasoners.time import mark_time
from propter.settings import DEFAULT_SETTINGS, Method, Settings
from propter.text.document import Document


def prepare(
    document: Document, runtime: Runtime, settings: Settings = DEFAULT_SETTINGS
) -> tuple[Reading, list[Section]]:
    """Fills all that implicit arguments depend on."""
    given = set(document.sources)
    reading, sections = analyse(document, runtime)
    if "factuality" not in given:
        mark_factuality(document)
    if "causes" not in given:
        drop_denied_links(document)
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


def implicit_source(model: str, method: Method, knowledge: Knowledge) -> str:
    return "+".join(filter(None, (f"model:{model}", method, knowledge.edition)))
