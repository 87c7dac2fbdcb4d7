"""What every group of verbs stands on: the graphs, the model, and the names of documents."""

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from propter.kb.base import Graphs
from propter.kb.names import one_document
from propter.kb.selection import Selection

if TYPE_CHECKING:
    from propter.neural.runtime import Runtime

AnyPath = str | os.PathLike[str]


class Core:
    def __init__(self, path: Path, base: str | None, weights: Path) -> None:
        self.path, self._base, self._weights = path.absolute(), base, weights
        self._is_temporary = False

    def __repr__(self) -> str:
        return f"propter.open({str(self.path)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Lets go of the files that are open. A later call opens them again."""
        for name in list(vars(self)):
            if isinstance(getattr(type(self), name, None), cached_property):
                vars(self).pop(name, None)

    def resolve(self, name: AnyPath) -> str:
        """The full name of a document, given that, its file, or a short form that only it has."""
        return one_document(self._graphs.records(), os.fspath(name))

    def _selected(self, selection: Selection) -> list[str]:
        """The names of the documents that pass, in order."""
        return selection.names(self._graphs)

    @cached_property
    def _graphs(self) -> Graphs:
        return Graphs(self.path, self._base)

    @property
    def _runtime(self) -> "Runtime":
        from propter.neural.runtime import shared_runtime

        return shared_runtime(self._weights)
