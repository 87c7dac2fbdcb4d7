"""The steps that fill a document's layers, in their order."""

from propter.neural.analysis import analyse
from propter.neural.matching import Section
from propter.neural.runtime import Runtime
from propter.reasoners.factuality import mark_factuality
from propter.text.document import Document


def annotate(document: Document, runtime: Runtime) -> list[Section]:
    """Annotates the document in place, and gives its sections for the search index."""
    sections = analyse(document, runtime)
    mark_factuality(document)
    return sections
