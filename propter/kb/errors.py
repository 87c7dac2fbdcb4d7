"""What can go wrong with a knowledge base or a query."""

from propter.errors import PropterError


class MissingKnowledgeBase(PropterError):
    """Nothing has been ingested into this folder yet."""


class UnusableKnowledgeBase(PropterError):
    """The folder holds something else or a newer format, or cannot be read or written."""


class KnowledgeBaseBusy(PropterError):
    """Another writer holds the lock."""


class UnknownDocument(PropterError):
    def __init__(self, name: str, similar: str | None = None) -> None:
        hint = f"Did you mean {similar!r}?" if similar else "`propter docs` lists them."
        super().__init__(f"There is no document named {name!r}. {hint}")


class QueryError(PropterError):
    """A query cannot be found, parsed or run."""


class QueryRefused(QueryError):
    """A query would write, or reach the network without leave."""


class QueryTimeout(QueryError):
    """A query passed its time limit and was ended."""


class QueryTooLarge(QueryError):
    """A query passed its limit on memory, or its result the limit on size."""
