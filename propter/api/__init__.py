"""Propter's verbs on one object. The command line only calls these."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from propter.api.chronology import Chronology
from propter.api.core import AnyPath
from propter.api.documents import Documents
from propter.api.findings import Findings
from propter.api.graph import GraphVerbs
from propter.api.linking import Linking
from propter.api.questions import Questions
from propter.api.summaries import Summaries
from propter.ingest import IngestSummary
from propter.kb.terms import Iri
from propter.neural.shipped import WEIGHTS
from propter.queries import named_queries
from propter.reasoners.replies import Answer, Reply

__all__ = [
    "Answer",
    "IngestSummary",
    "Iri",
    "KnowledgeBase",
    "Reply",
    "named_queries",
    "open",
    "temporary",
]

DEFAULT_FOLDER = ".propter"
FOLDER_VARIABLE = "PROPTER_KB"


def open(
    path: AnyPath | None = None, *, base: str | None = None, model: AnyPath | None = None
) -> "KnowledgeBase":
    """The knowledge base in the folder `path`, else in $PROPTER_KB, else in `.propter`.

    The first `ingest` creates it, with the base IRI `base`. `model` is a folder of exported
    weights to use in place of the shipped ones.
    """
    folder = path or os.environ.get(FOLDER_VARIABLE) or DEFAULT_FOLDER
    return KnowledgeBase(Path(os.path.expanduser(folder)), base, Path(model or WEIGHTS))


@contextmanager
def temporary(*, model: AnyPath | None = None) -> Iterator["KnowledgeBase"]:
    """A new knowledge base that is deleted when the `with` block ends.

    Its graph lacks the shipped role patterns until `enrich`, as they take a moment to store.
    """
    from tempfile import TemporaryDirectory

    with (
        TemporaryDirectory(prefix="propter-", ignore_cleanup_errors=True) as folder,
        open(folder, model=model) as knowledge_base,
    ):
        knowledge_base._is_temporary = True
        yield knowledge_base


class KnowledgeBase(Documents, Questions, GraphVerbs, Findings, Chronology, Summaries, Linking):
    """Made by `propter.open`. Each call sees all that has been ingested, by any process."""
