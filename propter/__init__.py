"""Propter recovers what documents leave unsaid, and answers why.

Start with `propter.open`. Nothing heavy is imported until it is needed.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from propter.errors import PropterError
from propter.version import VERSION

if TYPE_CHECKING:
    from propter.api import (
        Answer,
        IngestSummary,
        Iri,
        KnowledgeBase,
        Reply,
        named_queries,
        open,
        temporary,
    )

__version__ = VERSION
__all__ = [
    "Answer",
    "IngestSummary",
    "Iri",
    "KnowledgeBase",
    "PropterError",
    "Reply",
    "named_queries",
    "open",
    "temporary",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'propter' has no attribute {name!r}")
    return getattr(import_module("propter.api"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
