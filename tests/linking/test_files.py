"""Linking to a file, and what is stored."""

import gzip
from pathlib import Path

import pyshacl
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import Graph

from propter.cli import cli
from propter.errors import PropterError
from propter.kb.identities import aliases
from propter.linking.catalogues import FileCatalogue
from propter.linking.entries import Entries
from propter.linking.lookup import Lookup, stem, words_of
from propter.linking.vocabulary import iri
from propter.ontology import shapes_turtle

from .conftest import facts, linked
from .samples import PLACES, PREFIXES, THESAURUS

X = "https://example.org/x/"
NAMES = {"Nome": "nome", "Juneau": "juneau", "Ngozi Okafor": "okafor"}
TERMS = {"storm": "storm", "pipe": "pipe", "centrifugal pumps": "centrifugal"}
XML = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE rdf:RDF [<!ENTITY x "https://example.org/x/"> {entity}]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
         xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
  <rdf:Description rdf:about="&x;a"><rdfs:label>{label}</rdfs:label></rdf:Description>
</rdf:RDF>"""


def test_names_are_linked_and_a_stranger_is_not(kb, catalogue):
    summary = kb.link(catalogue(PLACES))
    assert linked(kb) == NAMES and (summary.documents, summary.entities) == (4, 3)
    sparql = """SELECT ?text { ?mention nif:anchorOf ?text ; itsrdf:taIdentRef ?identity ;
        propter:refersTo/owl:sameAs ?identity . ?identity rdfs:label "Ngozi Okafor" }"""
    assert {row["text"] for row in kb._graphs.select(sparql)} == {"Ngozi Okafor", "she"}
    assert {("lat", 64.5), ("long", -165.4), ("within", X + "alaska")} <= facts(kb, X + "nome")


def test_a_thesaurus_links_common_nouns_but_no_false_friends(kb, catalogue):
    kb.link(catalogue(THESAURUS))
    assert linked(kb) == TERMS
    assert ("broader", X + "pump") in facts(kb, X + "centrifugal")
    found = aliases(kb._graphs)
    assert found["tempest"] == {"nome.txt": "storm"} and "tempête" not in found


def test_the_named_queries(kb, catalogue):
    assert aliases(kb._graphs) == {}
    kb.link(catalogue(PLACES + ':portland rdfs:label "Portland" .'))
    rows = list(kb.query("causes-in-place", {"place": "alaska"}))
    assert {row["places"] for row in rows} == {"Nome", "Juneau"}
    assert any("storm" in row["cause"] and "closed" in row["effect"] for row in rows)
    assert len(kb.query("identities", {"document": "nome"})) == 1
    shared = {row["label"]: row["mentions"] for row in kb.query("shared-identities")}
    assert shared["Ngozi Okafor"] == 2


def test_catalogues_of_one_name_are_kept_and_dropped_apart(kb, catalogue):
    everything = "SELECT ?s ?p ?o { ?s ?p ?o }"
    before = len(kb._graphs.select(everything))
    places = catalogue(PLACES, "a/terms.ttl")
    terms = catalogue(THESAURUS + ':nome rdfs:label "Nome"@en .', "b/terms.ttl")
    for path in (places, terms, terms):
        kb.link(path)
    assert linked(kb) == NAMES | TERMS and ("lat", 64.5) in facts(kb, X + "nome")
    triples = [tuple(row.values()) for row in kb._graphs.select(everything)]
    ours = [each for each in triples if each[0].startswith((X, kb._graphs.base))]
    assert len(ours) == len(set(ours))
    graphs = (each for each in kb.to_rdflib().graphs() if "/document/" not in each.identifier)
    stored = sum((each for each in graphs if each.identifier.startswith(kb._graphs.base)), Graph())
    assert pyshacl.validate(stored, shacl_graph=Graph().parse(data=shapes_turtle()))[0]
    assert kb.unlink(places) == 3
    assert linked(kb) == TERMS | {"Nome": "nome"} and not facts(kb, X + "juneau")
    assert kb.unlink() == 4 and len(kb._graphs.select(everything)) == before


def test_linking_again_follows_the_file(kb, catalogue):
    kb.link(catalogue(PLACES))
    kb.link(catalogue(':nome rdfs:label "Nome" .'), doc="nome")
    assert linked(kb) == NAMES and ("lat", 64.5) not in facts(kb, X + "nome")
    kb.link(catalogue(':nome rdfs:label "Nome" .'))
    assert linked(kb) == {"Nome": "nome"}


def test_a_document_that_is_removed_meanwhile_gets_no_links(kb, catalogue):
    def remove(summary):
        if summary.documents == 1:
            kb.remove("juneau")  # which would fail if the lock were held

    summary = kb.link(catalogue(PLACES), progress=remove)
    assert linked(kb) == {"Nome": "nome"} and "juneau.txt" in summary.problems[0]


def test_the_command(kb, catalogue):
    def run(*arguments):
        return CliRunner().invoke(cli, ["link", "--kb", str(kb.path), *map(str, arguments)])

    assert "Linked 3 entities in 4 documents" in run("--to", catalogue(PLACES)).stderr
    assert "in use: catalogue.ttl" in run("--drop", "--to", "other.ttl").stderr
    assert "Dropped 3 links" in run("--drop").stderr
    assert "Nome\n" in run("--names").stdout
    missing = run("--to", "nothing.ttl")
    assert missing.exit_code == 1 and "is not wikidata, dbpedia or a file" in missing.stderr


@pytest.mark.parametrize(
    ("name", "syntax"),
    [
        ("a.nt", "nt"),
        ("a.rdf", "xml"),
        ("a.jsonld", "json-ld"),
        ("a.n3", "n3"),
        ("a.owl.gz", "ttl"),
    ],
)
def test_syntaxes(tmp_path: Path, name, syntax):
    data = Graph().parse(data=PREFIXES + THESAURUS).serialize(format=syntax, encoding="utf-8")
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    lookup = FileCatalogue(tmp_path / name, "urn:base:").lookup()
    assert [hit.entry.facts.iri for hit in lookup.hits("pipes")] == [X + "pipe"]


def test_xml_may_have_entities_of_its_own_but_no_external_ones(tmp_path: Path):
    path, secret = tmp_path / "a.rdf", tmp_path / "secret.txt"
    path.write_text(XML.format(entity="", label="Tromsø"), encoding="latin-1")
    assert FileCatalogue(path, "urn:base:").lookup().hits("Tromsø")[0].entry.facts.iri == X + "a"
    secret.write_text("Nome")
    path.write_text(XML.format(entity=f'<!ENTITY e SYSTEM "{secret.as_uri()}">', label="&e;"))
    with pytest.raises(PropterError, match="Cannot read"):
        FileCatalogue(path, "urn:base:")


def test_a_remote_context_is_not_fetched(tmp_path: Path, server):
    path = tmp_path / "a.jsonld"
    path.write_text(f'{{"@context": "{server.options()["search_url"]}", "@id": "urn:a"}}')
    with pytest.raises(PropterError, match="never fetched"):
        FileCatalogue(path, "urn:base:")
    assert not server.requests


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.ttl", ":a rdfs:label", r"line \d+"),
        ("a.ttl", ":a a :b .", "no entry"),
        ("a.ttl.gz", "", "Cannot read"),
        ("a.csv", "", "syntax"),
    ],
)
def test_a_bad_file(catalogue, name, text, message):
    with pytest.raises(PropterError, match=message):
        FileCatalogue(catalogue(text, name), "urn:base:")


def test_a_plural_has_the_stem_of_its_singular():
    pairs = "battery batteries, cache caches, switch switches, valve valves, shelf shelves, "
    pairs += "virus viruses, fuse fuses, gas gases, loss losses, potato potatoes, log logs"
    assert all(len({*map(stem, pair.split())}) == 1 for pair in pairs.split(","))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(" aB,()'.é-s日", min_size=1, max_size=12).map(lambda text: " ".join(text.split())))
def test_any_label_finds_its_entry(label):
    lookup = Lookup(Entries([("urn:a", iri("rdfs:label"), label, "")]))
    assert bool(lookup.hits(label)) == bool(words_of(label))
