"""A document comes back from its graph as it went in."""

import io
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest
import rdflib
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from propter.errors import PropterError
from propter.kb.base import DocumentRecord, Graphs
from propter.kb.rebuild import rebuild
from propter.kb.store import Store, is_iri
from propter.kb.terms import document_iri
from propter.kb.triples import document_triples
from propter.ontology import PREFIXES
from propter.text import document as model
from propter.text.document import Document, Span

from .samples import TEXT, at, board, harbour, stored, typical

BASE = "https://example.org/test/"
AWKWARD = "\x00\x1b\x7f\x85\u2028\r\n\t\"'\\u0041 \\n <>#%?{}é\u0301😀"
texts = st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from(AWKWARD), max_size=12)


@st.composite
def documents(draw: st.DrawFn) -> Document:
    """Short texts, so that the spans of different layers often coincide."""
    text = draw(texts)
    offsets = st.integers(0, len(text))
    spans = st.tuples(offsets, offsets).map(lambda pair: Span(*sorted(pair)))
    confidences = st.floats(0, 1)

    def one_of(literal: object) -> st.SearchStrategy:
        return st.sampled_from(get_args(literal))

    def some(strategy: st.SearchStrategy, key=lambda item: item) -> st.SearchStrategy:
        items = st.lists(strategy, max_size=3, unique_by=key)
        return items.map(lambda found: sorted(found, key=key))

    marks = some(st.builds(model.Mark, offsets, st.integers(1, 99)))
    mentions = st.builds(model.Mention, spans, spans)
    arguments = some(st.builds(model.Argument, texts, spans, spans), lambda a: (a.span, a))
    omitted = st.sampled_from(["ARG0", "ARG1"]), st.booleans()
    missing = st.tuples(*omitted).map(lambda pair: model.MissingRole(*pair)) | st.builds(
        model.MissingRole, *omitted, mentions, confidences, texts
    )
    entities = st.builds(model.Entity, texts, some(mentions).filter(bool))
    events = st.builds(
        model.Event,
        *(spans, texts, st.none() | texts, arguments),
        *(one_of(model.Polarity), one_of(model.Modality)),
        some(missing, lambda each: each.role),
    )
    relations = st.builds(
        model.DiscourseRelation,
        *(one_of(model.RelationKind), texts, spans, spans, st.none() | spans, confidences),
        st.none() | texts,
    )
    links = st.builds(model.CausalLink, *[spans] * 4, one_of(model.CauseKind), confidences)
    blocks = st.builds(model.Block, one_of(model.BlockKind), spans, st.integers(0, 6))
    return Document(
        name=draw(texts),
        text=text,
        blocks=draw(some(blocks, lambda block: block.span)),
        title=draw(st.none() | texts),
        date=draw(st.none() | st.dates().map(str)),
        metadata=draw(st.dictionaries(texts, texts, max_size=2)),
        lines=draw(marks),
        pages=draw(marks),
        sources=draw(st.dictionaries(st.sampled_from(["roles", "causes"]), texts)),
        sentences=draw(some(spans)),
        events=draw(some(events, lambda event: event.head)),
        units=draw(some(spans)),
        relations=draw(some(relations, lambda relation: (relation.first, relation.second))),
        causes=draw(some(links)),
        entities=draw(some(entities, lambda entity: tuple(entity.mentions))),
    )


@settings(max_examples=60, derandomize=True, deadline=None, database=None, phases=[Phase.generate])
@given(documents())
def test_any_document_round_trips(document: Document):
    store, iri = Store.writable(), document_iri(BASE, document.name)
    triples = document_triples(document, BASE)
    store.replace({iri: triples})
    assert rebuild(store, DocumentRecord(document.name, iri), layers=True) == document
    assert len(store.select("SELECT * { ?document nif:isString ?text }")) == 1
    assert all(is_iri(term[1:-1]) for triple in triples for term in triple if term[0] == "<")


def test_documents_round_trip_on_disk(tmp_path: Path):
    names = ["a b/ü#1?.txt", "../up", "..", "%2E%2E", "undecodable\udcff", "", AWKWARD]
    originals = [harbour(), board(), *(Document(name, AWKWARD + name[:2]) for name in names)]
    graphs = stored(tmp_path, *originals)
    assert [graphs.document(document.name) for document in originals] == originals


def test_a_lone_surrogate_keeps_the_offsets(tmp_path: Path):
    assert stored(tmp_path, Document("a", "x\ud800y")).document("a").text == "x\ufffdy"


def test_without_layers(graphs: Graphs):
    bare = replace(harbour(), events=[], units=[], relations=[], causes=[])
    bare.sources = {"sentences": "model-1"}
    assert graphs.document(bare.name, layers=False) == bare


def test_links_and_factuality(graphs: Graphs):
    name, (ferry, alarm) = harbour().name, harbour().causes

    def links(**heads: list[Span]) -> list[model.CausalLink]:
        return [link for _, link in graphs.links(name, **heads)]

    assert links() == [ferry, alarm]
    assert links(effect_heads=[at("sound"), at("torn")]) == [alarm]
    assert links(cause_heads=[at("torn")]) == [ferry]
    assert links(effect_heads=[]) == links(effect_heads=[at("sound")], cause_heads=[at("torn")])
    assert links(effect_heads=[]) == []
    assert graphs.links(name)[0][0] == graphs.records()[name].iri + "#link_9_32_34_59"
    happened = {head for head, status in graphs.factuality(name).items() if status.happened}
    assert happened == {at("cancelled"), at("torn")}
    assert graphs.factuality(name, [at("sound")]) == {at("sound"): ("negative", "actual")}


def test_the_budget_of_triples():
    assert len(set(document_triples(typical("a", 2000), BASE))) < 6.4 * 2000


@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
@pytest.mark.parametrize(
    ("format", "parser"),
    [("nquads", "nquads"), ("trig", "trig"), ("turtle", "turtle"), ("jsonld", "json-ld")],
)
def test_another_parser_reads_each_export(graphs: Graphs, tmp_path: Path, format, parser):
    graphs.export(format, tmp_path / "out")
    dataset = rdflib.Dataset(default_union=True)
    dataset.parse(tmp_path / "out", format=parser)
    everything = (None, None, None)
    assert set(dataset.triples(everything)) == set(graphs.to_rdflib().triples(everything))
    if format != "turtle":
        graph = dataset.graph(graphs.records()["other.txt"].iri)
        predicate = rdflib.URIRef(PREFIXES["nif"] + "isString")
        assert list(graph.objects(None, predicate)) == [rdflib.Literal(TEXT)]


def test_export_errors(graphs: Graphs, tmp_path: Path):
    with pytest.raises(PropterError, match="nquads"):
        graphs.export("pdf", io.BytesIO())
    with pytest.raises(PropterError, match="Cannot write"):
        graphs.export("trig", tmp_path / "missing" / "out.trig")


def test_the_graph_does_not_depend_on_where_the_file_was(tmp_path: Path):
    def export(place: str) -> set[bytes]:
        graphs, output = Graphs(tmp_path / place), io.BytesIO()
        with graphs.writing() as writer:
            record = DocumentRecord(path=f"/{place}/a", fingerprint=place)
            writer.put(replace(harbour(), origin=f"{place}/a"), record)
        graphs.export("nquads", output)
        return set(output.getvalue().splitlines())

    assert export("here") == export("there")
