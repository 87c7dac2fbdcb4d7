"""What a collection shows as a whole: recurring causes, contradictions, and gaps."""

from propter.api.core import Core
from propter.kb.selection import Day, Fields, Names
from propter.reasoners.findings.results import Contradiction, RecurringCause, Unexplained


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
        raise NotImplementedError

    def contradictions(
        self, *, doc: Names = None, since: Day = None, until: Day = None, where: Fields = None
    ) -> list[Contradiction]:
        """Statements that cannot all hold."""
        raise NotImplementedError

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
        raise NotImplementedError
