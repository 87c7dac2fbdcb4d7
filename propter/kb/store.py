"""The quad store and the RDF formats. The only module that knows pyoxigraph."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from json.decoder import scanstring  # type: ignore[attr-defined]
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Literal

import pyoxigraph as ox

from propter.kb.terms import Iri, Triple, expand
from propter.ontology import PREFIXES

if TYPE_CHECKING:
    import rdflib

Row = dict[str, Any]
Form = Literal["select", "ask", "graph"]

RDF_FORMATS = {
    "nquads": ox.RdfFormat.N_QUADS,
    "trig": ox.RdfFormat.TRIG,
    "turtle": ox.RdfFormat.TURTLE,
    "ntriples": ox.RdfFormat.N_TRIPLES,
    "jsonld": ox.RdfFormat.JSON_LD,
}
RESULT_FORMATS = {
    "json": ox.QueryResultsFormat.JSON,
    "csv": ox.QueryResultsFormat.CSV,
    "tsv": ox.QueryResultsFormat.TSV,
    "xml": ox.QueryResultsFormat.XML,
}
TRIPLE_COLUMNS = ["subject", "predicate", "object"]

_XSD_STRING = expand("xsd:string")
_PYTHON_TYPES: dict[str, Callable[[str], object]] = {
    expand("xsd:integer"): int,
    expand("xsd:double"): float,
    expand("xsd:float"): float,
    expand("xsd:decimal"): float,
    expand("xsd:boolean"): lambda text: text in ("true", "1"),
}


class Store:
    """Named graphs with SPARQL over them. Writes are not atomic: publishing a snapshot is."""

    def __init__(self, store: ox.Store) -> None:
        self._store = store

    @classmethod
    def writable(cls, path: Path | None = None) -> "Store":
        """On disk, or without a path in memory."""
        return cls(ox.Store(path))

    @classmethod
    def read_only(cls, path: Path) -> "Store":
        """Only for a folder that nothing writes to."""
        return cls(ox.Store.read_only(str(path)))

    def replace(self, graphs: Mapping[Iri, Iterable[Triple]]) -> None:
        """Replace whole graphs; one with no triples is removed."""
        lines = []
        for graph, triples in graphs.items():
            self._store.remove_graph(ox.NamedNode(graph))
            lines += [f"{s} {p} {o} <{graph}> .\n" for s, p, o in triples]
        if lines:  # text is faster than Quad objects, and bulk loading leaves no log
            self._store.bulk_load("".join(lines), ox.RdfFormat.N_QUADS, lenient=True)

    def copy_to(self, path: Path) -> None:
        """An independent copy, made of hard links where the file system has them."""
        self._store.backup(path)

    def compact(self) -> None:
        self._store.optimize()

    def select(self, sparql: str, graphs: Iterable[Iri] = ()) -> list[Row]:
        """The default graph is the union of `graphs`, or else of all."""
        names, columns = self.columns(sparql, graphs)
        return [dict(zip(names, row, strict=False)) for row in zip(*columns, strict=True)]

    def columns(self, sparql: str, graphs: Iterable[Iri] = ()) -> tuple[list[str], list[list[Any]]]:
        """As `select`, but the variables and the values of each.

        They come as one TSV text, in half the time that an object for each term takes.
        """
        chosen: list[Any] | None = [ox.NamedNode(graph) for graph in graphs] or None
        solutions = self._store.query(
            sparql, prefixes=PREFIXES, use_default_graph_as_union=not chosen, default_graph=chosen
        )
        if not isinstance(solutions, ox.QuerySolutions):
            raise TypeError("not a SELECT query")
        names = [variable.value for variable in solutions.variables]
        table = (solutions.serialize(format=ox.QueryResultsFormat.TSV) or b"").decode()
        cells = table.partition("\n")[2].replace("\n", "\t").split("\t")[:-1]
        values = [Iri(cell[1:-1]) if cell[:1] == "<" else _cell_value(cell) for cell in cells]
        width = max(len(names), 1)  # a row with no variables is an empty line
        return names, [values[column::width] for column in range(width)]

    def answer(
        self, sparql: str, bindings: Mapping[str, str], union: bool = True
    ) -> tuple[Form, bytes]:
        """Run any query, with variables bound to terms. Gives W3C JSON, or else N-Triples."""
        result = self._store.query(
            sparql,
            prefixes=PREFIXES,
            use_default_graph_as_union=union,
            substitutions={ox.Variable(name): _parse_term(term) for name, term in bindings.items()},
        )
        if isinstance(result, ox.QueryTriples):
            return "graph", result.serialize(format=ox.RdfFormat.N_TRIPLES) or b""
        form: Form = "select" if isinstance(result, ox.QuerySolutions) else "ask"
        return form, result.serialize(format=ox.QueryResultsFormat.JSON) or b""

    def triples(self, graph: Iri) -> Iterator[tuple[Iri, Iri, Any]]:
        for quad in self._store.quads_for_pattern(None, None, None, ox.NamedNode(graph)):
            yield _value(quad.subject), _value(quad.predicate), _value(quad.object)

    def terms(self, graph: Iri) -> list[Triple]:
        """A graph in the form that `replace` takes."""
        return _as_terms(self._store.quads_for_pattern(None, None, None, ox.NamedNode(graph)))

    def add(self, graph: Iri, triples: Iterable[Triple]) -> None:
        lines = "".join([f"{s} {p} {o} .\n" for s, p, o in triples])
        self._store.load(lines, ox.RdfFormat.N_TRIPLES, to_graph=ox.NamedNode(graph), lenient=True)

    def forget(self, graph: Iri, subject: Iri) -> None:
        """Remove all that a graph says of a node."""
        node, name = ox.NamedNode(subject), ox.NamedNode(graph)
        for quad in list(self._store.quads_for_pattern(node, None, None, name)):
            self._store.remove(quad)

    def absent(self, triples: Iterable[Triple]) -> list[Triple]:
        """Those of the triples that no graph holds."""
        quads = ox.parse("".join(f"{s} {p} {o} .\n" for s, p, o in triples), ox.RdfFormat.N_TRIPLES)
        holds = self._store.quads_for_pattern
        return _as_terms(quad for quad in quads if next(holds(*quad.triple), None) is None)

    def construct(self, sparql: str, most: int | None = None) -> list[Triple]:
        """The first `most` triples of a CONSTRUCT query. Any other query is a TypeError."""
        result = self._store.query(sparql, prefixes=PREFIXES, use_default_graph_as_union=True)
        if not isinstance(result, ox.QueryTriples):
            raise TypeError("not a CONSTRUCT query")
        return _as_terms(islice(result, most))

    def dump(self, format: str, output: IO[bytes]) -> None:
        """Stream every graph. A format that has no graphs gets their union."""
        rdf_format = RDF_FORMATS[format]
        if rdf_format.supports_datasets:
            self._store.dump(output, rdf_format, prefixes=PREFIXES)
        else:
            triples = (quad.triple for quad in self._store)
            ox.serialize(triples, output, rdf_format, prefixes=PREFIXES)

    def for_shacl(self, graphs: Iterable[Iri], turtle: str) -> Any:
        """Some graphs with some Turtle, as a store that pyshacl checks faster than rdflib's."""
        copy = ox.Store()
        copy.load(turtle, ox.RdfFormat.TURTLE)
        for graph in graphs:
            quads = self._store.quads_for_pattern(None, None, None, ox.NamedNode(graph))
            copy.extend(ox.Quad(quad.subject, quad.predicate, quad.object) for quad in quads)
        return copy

    def to_rdflib(self) -> "rdflib.Dataset":
        """A copy of all graphs, whose default graph is their union."""
        import rdflib

        def convert(term: Any) -> Any:
            if isinstance(term, ox.Literal):
                plain = term.language or term.datatype.value == _XSD_STRING
                datatype = None if plain else term.datatype.value
                return rdflib.Literal(term.value, term.language, datatype)
            return (rdflib.URIRef if isinstance(term, ox.NamedNode) else rdflib.BNode)(term.value)

        dataset = rdflib.Dataset(default_union=True)
        for prefix, namespace in PREFIXES.items():
            dataset.bind(prefix, namespace, replace=True)
        for name in self._store.named_graphs():
            target = dataset.graph(convert(name))
            for quad in self._store.quads_for_pattern(None, None, None, name):
                target.add((convert(quad.subject), convert(quad.predicate), convert(quad.object)))
        return dataset


def is_iri(text: str) -> bool:
    try:
        ox.NamedNode(text)
    except ValueError:
        return False
    return True


def parse_turtle(text: str) -> list[Triple]:
    return _as_terms(ox.parse(text, ox.RdfFormat.TURTLE))


def value_of(term: str) -> Any:
    """The reverse of `terms.term`."""
    return Iri(term[1:-1]) if term.startswith("<") else _value(_parse_term(term))


def read_answer(form: Form, data: bytes) -> tuple[list[str], Iterator[Row]]:
    """The columns and rows of what `Store.answer` gave."""
    if form == "graph":
        return TRIPLE_COLUMNS, (
            dict(zip(TRIPLE_COLUMNS, map(_value, quad.triple), strict=True))
            for quad in ox.parse(data, ox.RdfFormat.N_TRIPLES)
        )
    result = ox.parse_query_results(data, ox.QueryResultsFormat.JSON)
    if isinstance(result, ox.QueryBoolean):
        return ["boolean"], iter([{"boolean": bool(result)}])
    return [variable.value for variable in result.variables], _rows(result)


def convert_answer(form: Form, data: bytes, format: str) -> bytes:
    """What `Store.answer` gave, in another format."""
    if form == "graph":
        quads = ox.parse(data, ox.RdfFormat.N_TRIPLES)
        return ox.serialize(quads, format=RDF_FORMATS[format], prefixes=PREFIXES) or b""
    result = ox.parse_query_results(data, ox.QueryResultsFormat.JSON)
    return result.serialize(format=RESULT_FORMATS[format]) or b""


def _as_terms(statements: Iterable[ox.Quad | ox.Triple]) -> list[Triple]:
    return [(str(each.subject), str(each.predicate), str(each.object)) for each in statements]


def _rows(solutions: ox.QuerySolutions) -> Iterator[Row]:
    names = [variable.value for variable in solutions.variables]
    for solution in solutions:
        yield dict(zip(names, map(_value, solution), strict=True))


def _value(term: object) -> Any:
    if isinstance(term, ox.NamedNode):
        return Iri(term.value)
    if isinstance(term, ox.Literal):
        return _literal_value(term.value, term.datatype.value)
    return None if term is None else str(term)


def _cell_value(cell: str) -> Any:
    """As `_value`, for a cell of TSV that is no IRI. Numbers and truth values may stand bare."""
    if cell[:1] == '"':
        text, end = scanstring(cell, 1, False)
        return text if end == len(cell) else _literal_value(text, cell[end + 3 : -1])
    if not cell or cell[0] == "_":
        return cell or None
    if cell in ("true", "false"):
        return cell == "true"
    return int(cell) if cell.lstrip("+-").isdigit() else float(cell)


def _literal_value(text: str, datatype: str) -> Any:
    """Numbers and truth values get their Python types; other literals stay strings."""
    try:
        return _PYTHON_TYPES.get(datatype, str)(text)
    except ValueError:  # RDF allows "many"^^xsd:integer
        return text


def _parse_term(term: str) -> Any:
    return next(ox.parse(f"<urn:s> <urn:p> {term} .", ox.RdfFormat.N_TRIPLES)).object
