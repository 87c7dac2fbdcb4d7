"""The result of a user's query."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from propter.errors import PropterError
from propter.kb.errors import QueryError
from propter.kb.store import RESULT_FORMATS, Form, Row, convert_answer, read_answer

GRAPH_FORMATS = ("turtle", "jsonld", "ntriples", "rdfxml")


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
        return list(GRAPH_FORMATS if self.form == "graph" else RESULT_FORMATS)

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
        if format in ("json", "ntriples"):
            return self.data.decode()
        if format == "rdfxml":
            return _as_rdf_xml(self.data)
        return convert_answer(self.form, self.data, format).decode()

    def to_pandas(self) -> Any:
        """A `pandas.DataFrame` with the same columns. What is unbound is missing."""
        try:
            pandas = import_module("pandas")
        except ImportError:
            raise PropterError("A data frame needs pandas: pip install pandas") from None
        return pandas.DataFrame(list(self), columns=self.columns)

    def _repr_html_(self) -> str:
        from propter.display import table_html

        return table_html(self.columns, (row.values() for row in self))


def _as_rdf_xml(ntriples: bytes) -> str:
    import rdflib

    try:
        return rdflib.Graph().parse(data=ntriples, format="nt").serialize(format="xml")
    except ValueError as error:  # a property whose IRI does not end in an XML name
        raise QueryError(f"RDF/XML cannot hold this result: {error}") from error
