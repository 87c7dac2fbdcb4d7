"""Users' SPARQL and the named queries."""

import json
import re
import subprocess
import sys
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
import rdflib

from propter.errors import PropterError
from propter.kb.base import Graphs, Iri
from propter.kb.errors import QueryError, QueryRefused, QueryTimeout
from propter.kb.syntax import with_dataset
from propter.queries import named_queries
from propter.queries.page import queries_page

from .samples import TEXT, board, stored

NAMES = "SELECT ?name { ?document propter:name ?name } ORDER BY ?name"

# For each named query on one document: its number of rows, and part of one row.
EXPECTED = {
    "causal-links": (
        2,
        {
            "effect": "The alarm did not sound",
            "cause": "the fuse may have blown",
            "kind": "explicit",
            "confidence": 0.9,
            "effect_polarity": "negative",
            "cause_modality": "possible",
        },
    ),
    "discourse-relations": (2, {"sense": "Contingency.Cause.Reason", "connective": "because"}),
    "documents": (1, {"title": "Harbour", "date": "2024-03-05", "characters": len(TEXT)}),
    "events": (4, {"word": "torn", "roleset": "tear.01", "polarity": "positive"}),
    "negated-events": (1, {"word": "sound", "modality": "actual"}),
    "roles": (5, {"predicate": "torn", "role": "ARG0", "filler": "A storm"}),
    "sentences": (4, {"start": 0, "end": 7, "sentence": "Harbour"}),
    "sources": (6, {"layer": "factuality", "source": "rules-1"}),
}


@pytest.mark.parametrize("name", EXPECTED)
def test_named_query(graphs: Graphs, name: str):
    count, part = EXPECTED[name]
    rows = list(graphs.query(name, {"document": "other.txt"}))
    assert len(rows) == count
    assert any(part.items() <= row.items() for row in rows)


def test_every_named_query_is_described_and_tested():
    tests = "".join(file.read_text("utf-8") for file in Path(__file__).parents[1].rglob("*.py"))
    assert not [name for name in named_queries() if f'"{name}"' not in tests]
    assert all(description.endswith(".") for description in named_queries().values())


def test_a_parameter_can_fix_a_computed_column(graphs: Graphs):
    rows = graphs.query("roles", {"roleset": "tear.01", "role": "ARG1"})
    assert [row["filler"] for row in rows] == ["the ramp"] * 2


def test_parameters_are_terms_whether_or_not_they_are_columns(graphs: Graphs):
    sparql = """SELECT ?note { # it's ?least
        [] propter:cause [] ; propter:confidence ?c FILTER (?c > ?least) BIND ("?least" AS ?note) }
    """
    assert list(graphs.query(sparql, {"least": 0.85})) == [{"note": "?least"}] * 2
    assert not graphs.query("SELECT ?d { ?d propter:name ?n }", {"n": '" } UNION { ?d ?p ?o } #'})
    iri = Iri(graphs.records()["other.txt"].iri)
    assert list(graphs.query(NAMES, {"document": iri})) == [{"name": "other.txt"}]
    with pytest.raises(QueryError, match="no variable"):
        graphs.query(NAMES, {"nmae": "x"})


def test_select(graphs: Graphs):
    sparql = "SELECT ?start { GRAPH ?g { ?e nif:lemma ?lemma ; nif:beginIndex ?start } }"
    graph = Iri(graphs.records()["other.txt"].iri)
    assert graphs.select(sparql, g=graph, lemma="tear") == [{"start": TEXT.index("torn")}]
    assert len(graphs.select(sparql, lemma=["tear", "blow", '"}'])) == 4


def test_result_formats(graphs: Graphs):
    result = graphs.query(NAMES)
    assert result.columns == ["name"] and len(result) == 2
    last = json.loads(result.serialize("json"))["results"]["bindings"][1]
    assert last == {"name": {"type": "literal", "value": "other.txt"}}
    assert result.serialize("csv") == "name\r\nnotes/harbour.md\r\nother.txt\r\n"
    assert result.serialize("tsv") == '?name\n"notes/harbour.md"\n"other.txt"\n'
    with pytest.raises(QueryError, match="json, csv"):
        result.serialize("turtle")


def test_ask_and_construct(graphs: Graphs):
    answer = graphs.query("ASK { [] a propter:CodeBlock }")
    assert not answer and json.loads(answer.serialize())["boolean"] is False
    triples = graphs.query("CONSTRUCT WHERE { ?document propter:name ?name }")
    assert len(rdflib.Graph().parse(data=triples.serialize("turtle"), format="turtle")) == 2
    assert {row["object"] for row in triples} == set(graphs.records())


def test_from_narrows_the_default_graph(graphs: Graphs):
    iri = graphs.records()["other.txt"].iri
    assert len(graphs.query(f"SELECT ?from FROM <{iri}> {{ ?d propter:name ?from }}")) == 1
    assert len(graphs.query("SELECT ?from { ?d propter:name ?from } # from all")) == 2


def test_files_and_unknown_names(graphs: Graphs, tmp_path: Path):
    (tmp_path / "my names.rq").write_text(NAMES, encoding="utf-8-sig")
    assert len(graphs.query(str(tmp_path / "my names.rq"))) == 2
    with pytest.raises(PropterError, match="Cannot read"):
        graphs.query(str(tmp_path / "missing.rq"))
    with pytest.raises(PropterError, match="causal-links"):
        graphs.query("causal-lnks")


@pytest.mark.parametrize(
    ("sparql", "message"),
    [
        ("SELEKT * { ?s ?p ?o }", "line 1, column 1:"),
        ('SELECT * {\n  ?s ?p "é😀" .\n  ?a ?b }\nLIMIT 3', "line 3, column 9:"),
        ("SELECT * {\n?s x:p ?o }", "line 2, column 7: a prefix is not declared"),
        ("PREFIX a: <urn:a> # mine\n\nSELEKT * { ?s ?p ?o }", "line 3, column 1:"),
        ("SELECT * { ?s ?p ?o }\nLIMT 3", "line 2, column 1:"),
        ("SELECT * { ?s ?p ?o", "ends too soon"),
        ("SELECT * { ?s ?service}", "line 1, column 23"),
    ],
)
def test_bad_sparql_is_located(graphs: Graphs, sparql: str, message: str):
    with pytest.raises(QueryError, match=message):
        graphs.query(sparql)


@pytest.mark.parametrize(
    "update", ["# all\nDROP ALL", "PREFIX a: <urn:a>\nDELETE WHERE { ?s ?p ?o }"]
)
def test_updates_are_refused(graphs: Graphs, update: str):
    with pytest.raises(QueryRefused, match="only read"):
        graphs.query(update)


def test_the_time_limit(graphs: Graphs):
    with pytest.raises(QueryTimeout, match=r"0\.4 s"):
        graphs.query("SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }", timeout=0.4)


@pytest.mark.parametrize(
    "sparql",
    [
        "SELECT ?n { ?d propter:name ?n }",
        "SELECT*WHERE{?d propter:name ?n}",
        'SELECT ?where (EXISTS { ?d ?p "{" } AS ?e) # where {\n WHERE { ?d propter:name ?where }',
        "SELECT ?n FROM<urn:a> # one\n FROM NAMED propter:from { ?d propter:name ?n }",
        "CONSTRUCT { ?d propter:from ?n } { ?d propter:name ?n }",
        "CONSTRUCT WHERE { ?d propter:name ?n } LIMIT 5",
    ],
)
def test_a_dataset_can_be_set_from_outside(graphs: Graphs, sparql: str):
    changed = with_dataset(sparql, [f"FROM <{graphs.records()['other.txt'].iri}>"])
    (row,) = graphs.query(changed)
    assert "other.txt" in row.values()


def test_a_data_frame(graphs: Graphs):
    frame = graphs.query('SELECT ?n ?s { VALUES (?n ?s) { (1 "a") (2 UNDEF) } }').to_pandas()
    assert frame["n"].sum() == 3 and frame["s"].isna().tolist() == [False, True]
    assert list(graphs.query("SELECT ?b ?a { FILTER (false) }").to_pandas()) == ["b", "a"]


def test_a_script_needs_no_main_guard(graphs: Graphs, tmp_path: Path):
    (tmp_path / "script.py").write_text(
        f"from propter.kb.base import Graphs\n"
        f"print(len(Graphs({str(graphs.path)!r}).query('documents')))"
    )
    assert subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path).strip() == b"2"


@pytest.fixture(scope="module")
def endpoint() -> Iterator[tuple[str, list[str]]]:
    """A local SPARQL endpoint, and the requests that it got."""
    requests: list[str] = []
    reply = b'?x\n"remote"\n'

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            requests.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            self.send_response(200)
            self.send_header("Content-Type", "text/tab-separated-values")
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", requests
        server.shutdown()


@pytest.mark.parametrize(
    ("sparql", "error"),
    [
        ("SELECT * { SERVICE <URL> { ?x ?y ?z } }", QueryRefused),
        ("ASK { sErViCe # comment\n SILENT <URL> { ?x ?y ?z } }", QueryRefused),
        ('ASK { BIND ("#" AS ?a) FILTER EXISTS {SERVICE<URL>{ ?x ?y ?z }} }', QueryRefused),
        ("PREFIX e: <URL> ASK { SERVICEe: { ?x ?y ?z } }", QueryError),
        ("PREFIX : <URL> PREFIX trueSERVICf: <a:> ASK { ?s ?p trueSERVICE: { } }", QueryError),
        ("PREFIX : <URL> PREFIX trueSERVICe: <a:> ASK { ?s ?p trueSERVICE: { } }", QueryError),
        (r"ASK { \u0053ERVIC\U00000045 <URL> { ?x ?y ?z } }", QueryError),
    ],
)
def test_service_is_refused(graphs: Graphs, endpoint, sparql: str, error: type[QueryError]):
    url, requests = endpoint
    requests.clear()
    with pytest.raises(error):
        graphs.query(sparql.replace("URL", url))
    assert requests == []


def test_service_can_be_allowed(graphs: Graphs, endpoint):
    sparql = f"SELECT ?x {{ SERVICE <{endpoint[0]}> {{ ?x ?y ?z }} }}"
    assert list(graphs.query(sparql, allow_network=True)) == [{"x": "remote"}]


def test_the_word_service_is_no_offence(graphs: Graphs):
    sparql = """PREFIX service: <urn:service:>  # SERVICE <urn:x> {}
        SELECT ?service { BIND ("SERVICE <urn:x> {}" AS ?service) FILTER (service:a != 1) }"""
    assert list(graphs.query(sparql)) == [{"service": "SERVICE <urn:x> {}"}]


def test_the_manual(graphs: Graphs, tmp_path: Path):
    page = (Path(__file__).parents[2] / "docs" / "graph.md").read_text(encoding="utf-8")
    examples = re.findall(r"```sparql\n(.*?)```", page, re.DOTALL)
    centers, *others = examples
    assert len(stored(tmp_path, board()).query(centers)) == sum(
        len(each.forward) for each in board().centering
    )
    assert [len(graphs.query(example)) for example in others] == [2, 4, 4]


def test_the_manual_lists_every_named_query(repository: Path):
    page = (repository / "docs" / "queries.md").read_text("utf-8")
    assert page == queries_page(), "run `make docs`"
    assert not [name for name in named_queries() if f"[`{name}`]" not in page]
