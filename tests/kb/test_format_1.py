"""A knowledge base that the last release wrote from notes/. Its absolute paths are blanked."""

import io
import json
import tarfile
from collections.abc import Iterator
from pathlib import Path

import pytest
import rdflib

import propter
from propter.kb import folder
from tests.web.servers import NAMES, serving

QUESTION = "Why was the ferry cancelled?"
NEW_LAYERS = {"entities", "centering", "implicit", "rhetoric", "time"}


@pytest.fixture
def old(tmp_path: Path) -> Iterator[propter.KnowledgeBase]:
    with tarfile.open(Path(__file__).with_name("format-1.tar.xz")) as archive:
        archive.extractall(
            tmp_path, **{"filter": "data"} if hasattr(tarfile, "data_filter") else {}
        )
    with propter.open(tmp_path / "kb") as knowledge_base:
        yield knowledge_base


def format_of(kb: propter.KnowledgeBase) -> int:
    return json.loads((kb.path / folder.MANIFEST).read_bytes())["format"]


def test_it_is_read_whole_and_reading_leaves_its_format(old):
    assert len(names := [record.name for record in old.docs()]) == 6
    assert "storm" in old.why(QUESTION).answers[0].cause.text
    assert any("storm" in row["cause"] for row in old.query("causal-links"))
    old.export(exported := io.BytesIO(), "ntriples")
    graph = rdflib.Graph().parse(data=exported.getvalue(), format="nt")
    assert len(graph) == len(old.query("SELECT * { ?s ?p ?o }")) > 1000
    with serving(old.path) as server:
        assert server.column(NAMES) == names
        assert "ferry" in server.get("/api/document", doc="harbour").json()["text"]
    assert old.check(consistency=False).ok and format_of(old) == 1


def test_the_first_write_raises_its_format(old):
    link = old.why(QUESTION).answers[0].link
    old.confirm(link)
    assert format_of(old) == folder.FORMAT_VERSION == 2
    assert old.infer().documents == 6
    assert [row["link"] for row in old.query("causal-links") if row["status"]] == [link]


def test_enrich_gives_it_the_new_layers(old, repository):
    catalogue = repository / "examples" / "catalogue.ttl"
    assert all("`enrich`" in problem for problem in old.link(catalogue).problems)
    old.confirm(old.why(QUESTION).answers[0].link)
    assert not set(old.document("harbour").sources) >= NEW_LAYERS
    summary = old.enrich()
    assert len(summary.reanalysed) == 6 and not summary.problems
    document = old.document("harbour")
    assert set(document.sources) >= NEW_LAYERS and document.rhetoric and document.tenses
    assert old.why(QUESTION).answers[0].judgement == "confirmed"
    assert not old.link(catalogue).problems
    assert "ferry" in {row["label"] for row in old.query("identities")}
    assert not old.enrich().reanalysed


def test_ingest_adds_to_it_and_renews_a_document_that_comes_again(old, tmp_path):
    (tmp_path / "bridge.txt").write_text("The bridge was closed because a lorry had hit it.\n")
    assert old.ingest(tmp_path / "bridge.txt").added == ["bridge.txt"]
    assert "lorry" in old.why("Why was the bridge closed?").answers[0].cause.text
    assert old.why(QUESTION).answers and len(old.docs()) == 7
    assert old.ingest(Path(__file__).parents[2] / "notes" / "harbour.md", replace=True).updated
    assert set(old.document("harbour").sources) >= NEW_LAYERS and format_of(old) == 2
