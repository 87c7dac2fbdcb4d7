"""The ontology, its page, and the checks that rest on it."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import get_args

import pytest
from rdflib import RDF, RDFS, SKOS, Graph, URIRef

from propter.kb import writer
from propter.kb.base import Graphs, Iri
from propter.kb.patterns import pattern_triples
from propter.kb.terms import known
from propter.kb.triples import document_triples
from propter.ontology import PREFIXES, ontology_turtle
from propter.ontology.page import ontology_page
from propter.text.document import (
    Argument,
    Block,
    BlockKind,
    Centers,
    Document,
    Mention,
    MissingRole,
    Modality,
    Span,
)

from .samples import TEXT, at, board, harbour, stored

needs_java = pytest.mark.skipif(not shutil.which("java"), reason="HermiT needs Java")
OURS = tuple(PREFIXES[prefix] for prefix in ("propter", "role", "sense"))


@pytest.fixture(scope="module")
def ontology() -> Graph:
    return Graph().parse(data=ontology_turtle(), format="turtle")


def with_every_feature() -> Document:
    document = harbour()
    document.blocks = [Block(kind, Span(n, n + 1), 1) for n, kind in enumerate(get_args(BlockKind))]
    document.events[3].arguments.append(Argument("ARG1", at("A storm"), Span(34, 35)))
    return document


def test_every_term_has_a_label_and_a_definition(ontology: Graph):
    terms = {node for triple in ontology for node in triple if str(node).startswith(OURS)}
    for term in terms:
        assert ontology.value(term, RDFS.label) and ontology.value(term, SKOS.definition), term


def test_every_term_that_is_written_is_defined(ontology: Graph):
    triples = document_triples(with_every_feature(), "urn:kb:")
    triples += document_triples(board(), "urn:kb:")
    triples += pattern_triples(Iri("urn:kb:"), [("vote.01", (), 1, {"ARG0": 0.5})])
    terms = {URIRef(term[1:-1]) for triple in triples for term in triple if term[0] == "<"}
    vocabulary = {t for t in terms if not str(t).startswith(("urn:kb:", PREFIXES["roleset"]))}
    assert vocabulary - set(ontology.subjects(SKOS.definition)) == {RDF.type}


def test_the_page_is_current():
    page = Path(__file__).parents[2] / "docs" / "ontology.md"
    assert page.read_text(encoding="utf-8") == ontology_page()


def test_the_shapes_allow_every_modality(tmp_path: Path):
    documents = [harbour(modality) for modality in get_args(Modality)]
    for document in documents:
        document.events[0].modality = document.name
    assert stored(tmp_path, *documents).check(consistency=False).problems == []


@needs_java
def test_a_sound_knowledge_base_passes(tmp_path: Path):
    report = stored(tmp_path, with_every_feature(), board(), Document("odd \x00", "\\n 😀")).check()
    assert report.ok and report.consistent and report.documents == 3, str(report)


def test_without_java_the_shapes_are_still_checked(graphs: Graphs, monkeypatch):
    monkeypatch.setenv("PATH", "")
    report = graphs.check()
    assert report.ok and report.consistent is None and "needs Java" in str(report)


def change_link(**changes: object) -> Callable[[Document], None]:
    return lambda document: document.causes.append(document.causes.pop()._replace(**changes))


def change_relation(**changes: object) -> Callable[[Document], None]:
    return lambda document: document.relations.append(document.relations.pop()._replace(**changes))


def add_argument(span: Span) -> Callable[[Document], None]:
    return lambda document: document.events[0].arguments.append(Argument("ARG2", span, span))


def add_missing_role(**changes: object) -> Callable[[Document], None]:
    missing = MissingRole("ARG0", True, Mention(at("storm"), at("storm")))._replace(**changes)
    return lambda document: document.events[0].missing.append(missing)


def add_centers(**changes: object) -> Callable[[Document], None]:
    centers = Centers(at("Harbour"), (), None, "null")._replace(**changes)
    return lambda document: document.centering.append(centers)


@pytest.mark.parametrize(
    ("plant", "message"),
    [
        (change_link(cause=Span(100, len(TEXT) + 5)), "outside the text"),
        (add_argument(Span(100, len(TEXT) + 1)), "outside the text"),
        (change_link(cause=Span(20, 10)), "nif:beginIndex"),
        (change_link(confidence=1.5), "propter:confidence"),
        (change_link(kind="guessed"), "propter:kind"),
        (change_link(cause_head=at("fuse")), "propter:causeEvent"),
        (change_relation(sense="Cmparison"), "propter:sense"),
        (change_relation(chains="65XXX"), "propter:chainLabel"),
        (add_missing_role(confidence=2.0), "propter:confidence"),
        (add_centers(backward=Mention(at("fuse"), at("fuse"))), "propter:refersTo"),
        (add_centers(transition="leap"), "propter:transition"),
        (lambda document: setattr(document, "date", "yesterday"), "dcterms:date"),
    ],
)
def test_a_faulty_document_is_named(tmp_path: Path, plant, message: str):
    faulty = harbour("faulty")
    plant(faulty)
    report = stored(tmp_path, faulty).check(consistency=False)
    assert not report.ok and message in str(report) and str(report).startswith("faulty")


def tamper(monkeypatch: pytest.MonkeyPatch, old: str, new: str) -> None:
    """Change one term in the graph of the document named "faulty"."""

    def triples(document: Document, base: str) -> list[tuple[str, ...]]:
        swap = {old: new} if document.name == "faulty" else {}
        return [tuple(swap.get(t, t) for t in row) for row in document_triples(document, base)]

    monkeypatch.setattr(writer, "document_triples", triples)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"A storm"', '"A swarm"', "quote differs"),
        ('"A storm"', '"A st"', "does not match"),
        (known("nif:isString"), known("rdfs:comment"), "no text"),
        (known("propter:value"), known("nif:isString"), "second text"),
    ],
)
def test_a_tampered_graph_is_named(tmp_path: Path, monkeypatch, old: str, new: str, message: str):
    tamper(monkeypatch, old, new)
    assert message in str(stored(tmp_path, harbour("faulty")).check(consistency=False))


@needs_java
def test_the_reasoner_finds_what_the_shapes_allow(tmp_path: Path, monkeypatch):
    tamper(monkeypatch, known("propter:DiscourseUnit"), known("propter:Roleset"))
    report = stored(tmp_path, harbour("sound"), harbour("faulty")).check()
    assert report.consistent is False
    assert list(map(str, report.problems)) == ["faulty: The graph contradicts the ontology."]
