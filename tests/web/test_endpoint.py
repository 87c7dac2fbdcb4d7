"""The SPARQL 1.1 Protocol, through the clients that people use; and IRIs."""

import json
import shutil
import subprocess
from urllib.parse import urlencode, urlsplit

import pytest
import rdflib
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import GET, JSON, POST, POSTDIRECTLY, URLENCODED, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import QueryBadFormed

from propter.ontology import PREFIXES

from .servers import NAMES, ODD_NAME, Server

NAME = rdflib.URIRef(PREFIXES["propter"] + "name")
CONSTRUCT = "CONSTRUCT WHERE { ?document a propter:Document ; propter:name ?name }"


def iri_of(kb, name: str) -> str:
    return next(record.iri for record in kb.docs() if record.name == name)


@pytest.mark.parametrize(
    ("method", "encoding"), [(GET, URLENCODED), (POST, URLENCODED), (POST, POSTDIRECTLY)]
)
def test_sparqlwrapper(server: Server, kb, method: str, encoding: str):
    client = SPARQLWrapper(f"{server.url}/sparql", returnFormat=JSON)
    client.setMethod(method)
    client.setRequestMethod(encoding)
    client.setQuery(f'SELECT ?d {{ ?d propter:name "{ODD_NAME}" }}')
    (row,) = client.queryAndConvert()["results"]["bindings"]
    assert row["d"]["value"] == iri_of(kb, ODD_NAME)
    client.addParameter("default-graph-uri", iri_of(kb, "harbour.md"))
    assert not client.queryAndConvert()["results"]["bindings"]
    client.setQuery("SELECT * { ?s ?p")
    with pytest.raises(QueryBadFormed, match="ends too soon"):
        client.query()


def test_sparqlwrappers_default_format_for_a_graph(server: Server):
    client = SPARQLWrapper(f"{server.url}/sparql")
    client.setQuery(CONSTRUCT)
    assert rdflib.Literal(ODD_NAME) in client.queryAndConvert().objects(None, NAME)


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
def test_rdflibs_store(server: Server, kb, method: str):
    store = SPARQLStore(f"{server.url}/sparql", method=method)
    one = rdflib.Graph(store, rdflib.URIRef(iri_of(kb, "harbour.md")))
    assert list(one.objects(None, NAME)) == [rdflib.Literal("harbour.md")]
    assert len(store.query(NAMES)) == len(kb.docs())
    assert len(store.query(CONSTRUCT).graph) == 2 * len(kb.docs())
    assert store.query("ASK { ?s ?p ?o }").askAnswer


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_curl(server: Server, kb):
    command = ["curl", "-sf", "--noproxy", "*", f"{server.url}/sparql"]
    output = subprocess.check_output([*command, "--data-urlencode", f"query={NAMES}"])
    assert len(json.loads(output)["results"]["bindings"]) == len(kb.docs())


@pytest.mark.parametrize(
    ("accept", "media_type", "start"),
    [
        ("", "application/sparql-results+json", '{"head"'),
        ("application/json", "application/json", '{"head"'),
        ("text/csv;q=0.5, text/tab-separated-values", "text/tab-separated-values", "?name\n"),
        ("*/*, TEXT/CSV", "text/csv", "name\r\n"),
        ("application/sparql-results+json;q=0, */*", "application/sparql-results+xml", "<?xml"),
        ("text/turtle", "text/plain", "This can be sent as"),
    ],
)
def test_negotiation(server: Server, accept: str, media_type: str, start: str):
    reply = server.get("/sparql", accept, query=NAMES)
    assert reply.status == (406 if media_type == "text/plain" else 200)
    assert reply.headers.get_content_type() == media_type and reply.text.startswith(start)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(
    "accept", ["text/turtle", "application/ld+json", "application/n-triples", "application/rdf+xml"]
)
def test_graph_formats(server: Server, kb, accept: str):
    graph = rdflib.Graph().parse(
        data=server.get("/sparql", accept, query=CONSTRUCT).text, format=accept
    )
    assert set(map(str, graph.objects(None, NAME))) == {record.name for record in kb.docs()}


def test_the_protocols_dataset_replaces_the_querys(server: Server, kb):
    harbour, odd = iri_of(kb, "harbour.md"), iri_of(kb, ODD_NAME)
    query = f"SELECT ?n FROM <{odd}> {{ ?d propter:name ?n }}"
    assert server.column(query) == [ODD_NAME]
    assert server.column(query, **{"default-graph-uri": harbour}) == ["harbour.md"]
    graphs = "SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } }"
    assert set(server.column(graphs, **{"named-graph-uri": [harbour, odd]})) == {harbour, odd}
    assert server.get("/sparql", query=NAMES, **{"default-graph-uri": "a> {"}).status == 400


def test_malformed_requests(server: Server):
    assert server.get("/sparql", query=[NAMES, NAMES]).status == 400
    assert server.get("/sparql", query="").status == 400
    assert server.send("GET", "/sparql?query=ASK%7B%7D%23%FF").text == "The request is not UTF-8.\n"
    assert server.send("POST", "/sparql", NAMES, Content_Type="text/plain").status == 415
    assert server.send("PUT", f"/sparql?{urlencode({'query': NAMES})}").status == 405


def test_the_service_description(server: Server):
    graph = rdflib.Graph().parse(data=server.get("/sparql").text, format="turtle")
    endpoint = rdflib.URIRef("http://www.w3.org/ns/sparql-service-description#endpoint")
    assert list(map(str, graph.objects(None, endpoint))) == [f"{server.url}/sparql"]


def test_iris_resolve(server: Server, kb):
    iri = iri_of(kb, ODD_NAME)
    for path in (urlsplit(iri).path, "/" + iri.removeprefix(kb.base)):
        graph = rdflib.Graph().parse(data=server.get(path).text, format="turtle")
        assert str(graph.value(rdflib.URIRef(iri), NAME)) == ODD_NAME
        assert any("#offset_" in node for node in graph.subjects())
    assert "view=read" in server.get(path, "text/html, */*;q=0.8").headers["Location"]
    link = next(iter(kb.causal_links(ODD_NAME)))
    assert f"<{link}> <{PREFIXES['propter']}cause>" in (
        server.get("/resource", "application/n-triples", iri=link).text
    )
    assert server.get("/document/none.txt").status == 404
    assert server.get("/resource", iri="a:b> } #").status == 400
