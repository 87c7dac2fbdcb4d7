"""What a collection shows as a whole: recurring causes, contradictions, and gaps."""

from typing import TYPE_CHECKING

from propter.api.core import Core
from propter.errors import PropterError
from propter.kb.selection import Day, Fields, Names, Selection
from propter.reasoners.findings.results import Contradiction, RecurringCause, Unexplained

if TYPE_CHECKING:
    from propter.reasoners.findings.survey import Survey


class Findings(Core):
    def causes(
        self,
        topic: str | None = None,
        *,
        doc: Names = None,
        since: Day = None,
        until: Day = None,
        where: Fields = None,
        limit: int | None = 20,
    ) -> list[RecurringCause]:
        """Causes grouped by meaning, those in most documents first.

        With a topic or a question, only the causes of such effects.
        """
        from propter.reasoners.findings.recurring import recurring_causes
        from propter.reasoners.why import Explainer

        survey = self._survey(Selection(doc, since, until, where), limit)
        if topic is None:
            return recurring_causes(survey, None)[:limit]
        topic = topic.encode(errors="replace").decode()  # lone surrogates are not text
        return recurring_causes(survey, Explainer(self._graphs, self._runtime).read(topic))[:limit]

    def contradictions(
        self, *, doc: Names = None, since: Day = None, until: Day = None, where: Fields = None
    ) -> list[Contradiction]:
        """Statements that cannot all hold, in the order of the documents."""
        from propter.reasoners.findings.contradictions import contradictions

        return contradictions(self._survey(Selection(doc, since, until, where)))

    def unexplained(
        self,
        *,
        doc: Names = None,
        since: Day = None,
        until: Day = None,
        where: Fields = None,
        limit: int | None = 20,
    ) -> list[Unexplained]:
        """Events that call for a cause and have none, the most pressing first."""
        from propter.reasoners.findings.unexplained import unexplained_events

        return unexplained_events(self._survey(Selection(doc, since, until, where), limit))[:limit]

    def _survey(self, selection: Selection, limit: int | None = None) -> "Survey":
        from propter.reasoners.findings.survey import Survey

        if limit is not None and limit < 1:
            raise PropterError(f"The limit must be at least 1, not {limit}.")
        return Survey(self._graphs, self._runtime, self._selected(selection))
