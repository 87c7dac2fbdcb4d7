"""The result of a user's query."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from propter.kb.errors import QueryError
from propter.kb.store import RESULT_FORMATS, Form, Row, convert_answer, read_answer


@dataclass(frozen=True)
class QueryResult:
    """Iterates rows: dicts of Python values, with None for what is unbound.

    ASK gives one row with the column `boolean`. CONSTRUCT and DESCRIBE, of the form "graph",
    give the columns `subject`, `predicate` and `object`.
    """

    form: Form
    data: bytes = field(repr=False)

    @property
    def columns(self) -> list[str]:
        return read_answer(self.form, self.data)[0]

    @property
    def formats(self) -> list[str]:
        """What `serialize` can write; the first is its default."""
        return ["turtle", "jsonld"] if self.form == "graph" else list(RESULT_FORMATS)

    def __iter__(self) -> Iterator[Row]:
        return read_answer(self.form, self.data)[1]

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        """The answer of an ASK; else whether there are rows."""
        first = next(iter(self), None)
        return first is not None and (self.form != "ask" or first["boolean"])

    def serialize(self, format: str | None = None) -> str:
        format = format or self.formats[0]
        if format not in self.formats:
            raise QueryError(
                f"The result of this query cannot be written as {format}. "
                f"Choose one of: {', '.join(self.formats)}."
            )
        return convert_answer(self.form, self.data, format).decode()
