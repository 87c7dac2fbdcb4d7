"""`why` and `effects`."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from propter.api.inference import Inference
from propter.errors import PropterError
from propter.kb.selection import Day, Fields, Names, Selection
from propter.reasoners.replies import Answer, Direction, Reply

if TYPE_CHECKING:
    from propter.reasoners.why import Explainer


class Questions(Inference):
    def why(
        self,
        question: str,
        doc: Names = None,
        depth: int = 1,
        *,
        since: Day = None,
        until: Day = None,
        where: Fields = None,
        explain: bool = False,
    ) -> Reply:
        """The causes of what the question asks about, and theirs, down to `depth` levels.

        With `explain`, each answer has its `proof`.
        """
        return self._ask(question, Selection(doc, since, until, where), depth, "because", explain)

    def effects(
        self,
        event: str,
        doc: Names = None,
        depth: int = 1,
        *,
        since: Day = None,
        until: Day = None,
        where: Fields = None,
        explain: bool = False,
    ) -> Reply:
        """What the event led to, and what that led to, down to `depth` levels."""
        return self._ask(event, Selection(doc, since, until, where), depth, "then", explain)

    def _ask(
        self, question: str, selection: Selection, depth: int, direction: Direction, explain: bool
    ) -> Reply:
        """Finds what is wrong with a request before the model is loaded."""
        if depth < 1:
            raise PropterError(f"The depth must be at least 1, not {depth}.")
        self._graphs.version()  # raises where there is no knowledge base
        question = question.encode(errors="replace").decode()  # lone surrogates are not text
        is_narrowed = selection.doc == "" or any(selection)
        documents = self._selected(selection) if is_narrowed else None
        reply = self._explainer.ask(question, documents, depth, direction)
        return replace(reply, answers=self._proved(reply.answers)) if explain else reply

    def _proved(self, answers: list[Answer]) -> list[Answer]:
        return [
            replace(
                each,
                proof=self.explain(each.link),
                because=self._proved(each.because),
                then=self._proved(each.then),
            )
            for each in answers
        ]

    @cached_property
    def _explainer(self) -> "Explainer":
        from propter.reasoners.why import Explainer

        return Explainer(self._graphs, self._runtime)
