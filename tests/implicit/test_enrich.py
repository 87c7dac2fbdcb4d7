from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

import propter
from propter.cli import cli
from propter.cli.layers import document_lines
from propter.collection import LEARNT_FILE
from propter.kb.base import Graphs
from propter.text.document import Document, Event, Mention, MissingRole, Span

TEXTS = {
    "sale.txt": "The farmer sold the tractor in May. Nobody in the village expected the sale.",
    "dam.txt": "Engineers inspected the dam because it was leaking. The inspection took a week.",
}


@pytest.fixture
def kb(here: Path) -> propter.KnowledgeBase:
    for name, text in TEXTS.items():
        Path(name).write_text(text, "utf-8")
    knowledge_base = propter.open()
    knowledge_base.ingest(TEXTS)
    return knowledge_base


def but_for_missing_roles(document: Document) -> Document:
    events = [replace(event, missing=[]) for event in document.events]
    return replace(document, events=events, sources=document.sources | {"implicit": ""})


def test_enrich_learns_and_changes_only_what_depends_on_that(kb):
    before = kb.document("dam")
    summary = kb.enrich()
    assert (sorted(summary.updated), summary.reanalysed) == (sorted(TEXTS), [])
    assert but_for_missing_roles(kb.document("dam")) == but_for_missing_roles(before)
    assert "inspect.01" in {each.roleset for each in Graphs(kb.path).patterns("collection")}
    assert Graphs(kb.path).patterns_checksum("shipped")
    version = Graphs(kb.path).version()
    assert kb.enrich().updated == [] and Graphs(kb.path).version() == version
    assert len(kb.ingest(TEXTS).unchanged) == len(TEXTS)

    Path("later.txt").write_text("The repair was approved.", "utf-8")
    kb.ingest("later.txt")
    learnt = kb.document("dam").sources["implicit"]
    assert kb.document("later").sources["implicit"] == learnt != before.sources["implicit"]

    (kb.path / LEARNT_FILE).write_bytes(b"cut short")
    with pytest.raises(propter.PropterError, match="damaged"):
        kb.ingest("later.txt", method="impar")
    (kb.path / LEARNT_FILE).unlink()
    assert kb.enrich().patterns


def test_settings_stay_in_force(kb):
    result = CliRunner().invoke(cli, ["enrich", "--method", "impar", "--centering", "gum"])
    assert result.exit_code == 0, result.output
    sources = kb.document("sale").sources
    assert "impar" in sources["implicit"] and "gum" in sources["centering"]
    assert kb.ingest(TEXTS).updated == []
    assert kb.ingest("sale.txt", method="nearest").updated == ["sale.txt"]
    with pytest.raises(propter.PropterError, match="not one of"):
        kb.enrich(method="guess")


def test_a_new_model_leaves_a_corpus_alone(kb):
    gold = kb.document("dam")
    gold.events = [
        Event(Span(10, 19), "inspect", "inspect.01", missing=[MissingRole("ARG2", False)])
    ]
    gold.causes, gold.entities, gold.centering = [], [], []
    gold.sources |= dict.fromkeys(("roles", "causes", "implicit"), "corpus:ours")
    with Graphs(kb.path).writing() as writer:
        writer.put(gold, replace(Graphs(kb.path).records()["dam.txt"], model="an older one"))
    assert kb.enrich().reanalysed == ["dam.txt"]
    after = kb.document("dam")
    assert (after.events, after.causes) == (gold.events, [])
    assert after.sources["implicit"] == "corpus:ours" and after.entities


def test_enrich_needs_a_knowledge_base(here):
    with pytest.raises(propter.PropterError, match="no knowledge base"):
        propter.open().enrich()


def test_a_throw_away_store_goes_without_the_shipped_patterns(here):
    Path("sale.txt").write_text(TEXTS["sale.txt"], "utf-8")
    with propter.temporary() as kb:
        kb.ingest("sale.txt")
        assert Graphs(kb.path).patterns_checksum("shipped") is None


def test_show_puts_arguments_in_place():
    board = Mention(Span(0, 9), Span(4, 9))
    vote = Event(Span(19, 23), "vote", "vote.01", missing=[MissingRole("ARG0", True, board, 0.9)])
    document = Document("", "The board met. The vote passed.", events=[vote])
    document.sentences = [Span(0, 14), Span(15, 31)]
    assert "The vote [by: The board] passed." in "".join(document_lines(document, ["implicit"]))
    assert "[by:" not in "".join(document_lines(document, ["roles"]))
