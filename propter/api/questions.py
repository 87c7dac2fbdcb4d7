"""`why` and `effects`."""

from functools import cached_property
from typing import TYPE_CHECKING

from propter.api.core import Core
from propter.errors import PropterError
from propter.reasoners.replies import Reply

if TYPE_CHECKING:
    from propter.reasoners.why import Explainer


class Questions(Core):
    def why(self, question: str, doc: str | None = None, depth: int = 1) -> Reply:
        """The causes of what the question asks about, and theirs, down to `depth` levels."""
        asked = self._asked(question, doc, depth)
        return self._explainer.why(*asked)

    def effects(self, event: str, doc: str | None = None, depth: int = 1) -> Reply:
        """What the event led to, and what that led to, down to `depth` levels."""
        asked = self._asked(event, doc, depth)
        return self._explainer.effects(*asked)

    def _asked(self, question: str, doc: str | None, depth: int) -> tuple[str, str | None, int]:
        """Finds what is wrong with a request before the model is loaded."""
        if depth < 1:
            raise PropterError(f"The depth must be at least 1, not {depth}.")
        self._graphs.version()  # raises where there is no knowledge base
        question = question.encode(errors="replace").decode()  # lone surrogates are not text
        return question, None if doc is None else self.resolve(doc), depth

    @cached_property
    def _explainer(self) -> "Explainer":
        from propter.neural.runtime import shared_runtime
        from propter.reasoners.why import Explainer

        return Explainer(self._graphs, shared_runtime(self._weights))
