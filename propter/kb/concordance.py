"""Keyword in context: the span that each row of a result speaks of, and the text around it."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from propter.kb.base import Graphs
from propter.kb.errors import QueryError
from propter.kb.results import QueryResult
from propter.kb.store import Row
from propter.kb.terms import Iri

_SPAN_NODE = re.compile(r"(.+)#offset_(\d+)_(\d+)(_\w+)?")
_WORD = re.compile(r"\w+|\S|")


class ConcordanceLine(NamedTuple):
    """`left + keyword + right` is an exact slice of the text, and the keyword is at `start`."""

    document: str
    start: int
    end: int
    left: str
    keyword: str
    right: str
    row: Row


class _Place(NamedTuple):
    document: str
    start: int
    end: int


def concordance(
    graphs: Graphs, result: QueryResult, keyword: str | None, context: int
) -> list[ConcordanceLine]:
    """A line for each row that has a span, in the order of the rows."""
    columns, rows = result.columns, list(result)
    if keyword is not None and keyword not in columns:
        raise QueryError(f"The result has no column {keyword!r}. It has: {', '.join(columns)}.")
    if context < 0:
        raise QueryError(f"The context is {context} characters; it cannot be under 0.")
    finder = _Finder(graphs)
    for column in [keyword] if keyword else columns:
        if places := [(row, place) for row in rows if (place := finder.place(row, column))]:
            return [
                _line(finder.text(place.document), place, context, row) for row, place in places
            ]
    if rows:
        raise QueryError(
            f"{f'The column {keyword!r}' if keyword else 'The result'} has no spans for a "
            "concordance. Select a span's node, or ?document and ?start with ?end or the words."
        )
    return []


class _Finder:
    def __init__(self, graphs: Graphs) -> None:
        self._graphs = graphs
        self._iris = {name: record.iri for name, record in graphs.records().items()}
        self._names = {iri: name for name, iri in self._iris.items()}
        self.text: Callable[[str], str] = cache(self._stored_text)

    def place(self, row: Row, column: str) -> _Place | None:
        place = self._of_node(row[column]) or self._of_offsets(row, column)
        return place if place and place.end <= len(self.text(place.document)) else None

    def _of_node(self, value: object) -> _Place | None:
        found = _SPAN_NODE.fullmatch(value) if isinstance(value, Iri) else None
        if not found or found[1] not in self._names:
            return None
        return _Place(self._names[found[1]], int(found[2]), int(found[3]))

    def _of_offsets(self, row: Row, column: str) -> _Place | None:
        """For a column of offsets, or one of text that stands at an offset of its row."""
        named = row.get("document")
        document = self._names.get(named, named) if isinstance(named, str) else None
        if document is None or document not in self._iris:
            return None
        is_offset = column == "start" or column.endswith("_start")
        starts = column if is_offset else f"{column}_start" if f"{column}_start" in row else "start"
        if (start := _offset(row.get(starts))) is None:
            return None
        text, stem = self.text(document), starts.removesuffix("start")
        if not is_offset:
            quotes = [row[column]]
        elif (end := _offset(row.get(f"{stem}end"))) is not None:
            return _Place(document, start, end) if start <= end else None
        else:
            quotes = [row.get(stem.removesuffix("_")), *row.values()]
            quotes += [word[0] for word in [_WORD.match(text, start)] if word]
        for quote in quotes:
            if quote and isinstance(quote, str) and text.startswith(quote, start):
                return _Place(document, start, start + len(quote))
        return None

    def _stored_text(self, document: str) -> str:
        graph = Iri(self._iris[document])
        rows = self._graphs.select("SELECT ?text { ?graph nif:isString ?text }", graph=graph)
        return "".join(row["text"] for row in rows)


def _offset(value: object) -> int | None:
    """Some named queries give their numbers as strings."""
    return int(str(value)) if re.fullmatch(r"[0-9]{1,15}", str(value)) else None


def _line(text: str, place: _Place, context: int, row: Row) -> ConcordanceLine:
    _, start, end = place
    left, right = text[max(start - context, 0) : start], text[end : end + context]
    return ConcordanceLine(*place, left, text[start:end], right, row)
