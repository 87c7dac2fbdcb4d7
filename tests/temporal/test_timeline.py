"""From files to timelines, with the shipped weights."""

import csv
import io
import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from kb.samples import stored

import propter
from propter.cli.timeline import timeline
from propter.errors import PropterError
from propter.reasoners.time.closure import order_conflicts
from propter.text.document import Document

TEXTS = {
    "2024-03-05-outage.md": """# Checkout outage

The checkout failed at 23:52 on 5 March.

All times in UTC.

- 23:50 Dana deployed the new cache
- 23:52 =1+1 errors on the checkout
- 00:10 pods restarted
- 00:05 Dana reverted the change
""",
    "2024-03-06-call.txt": "Dana joined the company in 2019. She called the vendor at 01:07 CET.",
    "story.txt": "The ferry was cancelled after the storm destroyed the ramp.",
    "undated.txt": "23:50 the disk filled up\n00:10 the pods restarted\n00:05 the alarm rang\n",
    "clash.txt": "The database crashed at 14:10, after the cache failed at 14:20.",
    "circle.txt": "The pump stopped before the valve closed. "
    "The valve closed before the pump stopped.",
    "twice.txt": "The pods restarted at 14:05. The cache failed at 14:10. "
    "The pods restarted at 14:20, after the cache failed.",
    "verbs.txt": "She knew the answer. He was running. They had built a house. It will explode.",
}


@pytest.fixture(scope="module")
def kb(tmp_path_factory: pytest.TempPathFactory) -> propter.KnowledgeBase:
    folder = tmp_path_factory.mktemp("texts")
    for name, text in TEXTS.items():
        stamp = "2024-03-07-" * (name in ("clash.txt", "twice.txt"))
        (folder / f"{stamp}{name}").write_text(text)
    knowledge_base = propter.open(tmp_path_factory.mktemp("kb"))
    assert not knowledge_base.ingest(folder).problems
    return knowledge_base


def rows(kb: propter.KnowledgeBase, *names: str, **options) -> list[tuple[str, str]]:
    return [(entry.when, entry.text) for entry in kb.timeline(names, **options)]


def test_a_log_is_sorted_past_midnight_and_not_retold(kb):
    assert rows(kb, "2024-03-05-outage") == [
        ("2024-03-05 23:50 UTC", "Dana deployed the new cache"),
        ("2024-03-05 23:52 UTC", "=1+1 errors on the checkout"),
        ("2024-03-06 00:05 UTC", "Dana reverted the change"),
        ("2024-03-06 00:10 UTC", "pods restarted"),
    ]
    assert len(rows(kb, "2024-03-05-outage", everything=True)) == 5


def test_a_log_needs_no_date(kb):
    assert [when for when, _ in rows(kb, "undated")] == ["23:50", "00:05", "00:10"]


def test_a_sentence_is_put_in_order(kb):
    texts = [text for _, text in rows(kb, "story")]
    assert texts == ["the storm destroyed the ramp.", "The ferry was cancelled"]


def test_an_entity_is_followed_through_documents_zones_and_pronouns(kb):
    found = [text.split()[1] for _, text in rows(kb, entity="dana")]
    assert found == ["joined", "deployed", "reverted", "called"]
    assert rows(kb, entity="Dan") == []
    assert len(rows(kb, entity="Dana", until="2024-03-05")) == 2


def test_quotes_are_exact(kb):
    for entry in kb.timeline(everything=True):
        assert kb.document(entry.document).text[entry.start : entry.end] == entry.text


def test_tense_aspect_and_class(kb):
    document = kb.document("verbs")
    assert {document[tense.head]: tense[1:] for tense in document.tenses} == {
        "knew": ("past", "simple", "state"),
        "running": ("past", "progressive", "activity"),
        "built": ("past", "perfect", "accomplishment"),
        "explode": ("future", "simple", "achievement"),
    }


def test_conflicts_are_the_texts_own(kb):
    names = [record.name for record in kb.docs() if order_conflicts(kb.document(record.name))]
    assert names == ["2024-03-07-clash.txt", "circle.txt"]
    assert all(entry.conflict for entry in kb.timeline("2024-03-07-clash"))


def test_the_order_of_a_links_events_is_one_triple(kb):
    found = kb._graphs.select(
        "SELECT ?a ?b { ?link propter:causeEvent ?cause ; propter:effectEvent ?effect ."
        " ?cause propter:beginsBefore ?effect ; nif:anchorOf ?a . ?effect nif:anchorOf ?b }"
    )
    assert {"a": "destroyed", "b": "cancelled"} in found


def test_the_command(kb):
    def run(*arguments: str) -> str:
        result = CliRunner().invoke(timeline, [*arguments, "--kb", str(kb.path)])
        assert result.exit_code == 0, result.output
        return result.output

    assert "23:50 UTC line 7 Dana deployed" in " ".join(run("2024-03-05-outage").split())
    assert json.loads(run("--doc", "undated", "--format", "json"))[0]["written"] == "23:50"
    cells = list(csv.DictReader(io.StringIO(run("2024-03-05-outage", "--format", "csv"))))
    assert cells[1]["text"].startswith("'=1+1")
    assert "cannot all hold" in run("2024-03-07-clash")
    assert "No event of 'nobody'" in run("--entity", "nobody")


def test_clear_errors(kb, tmp_path: Path):
    with pytest.raises(PropterError, match="empty"):
        kb.timeline(entity=" ")
    stored(tmp_path, Document("old", "It broke."))
    with pytest.raises(PropterError, match="propter enrich"):
        propter.open(tmp_path).timeline()


def test_a_line_that_documents_share_is_given_once(tmp_path: Path):
    for name in ("one", "two"):
        (tmp_path / f"{name}.txt").write_text("The board was founded in 1967.")
    with propter.temporary() as knowledge_base:
        knowledge_base.ingest(tmp_path)
        assert [entry.time for entry in knowledge_base.timeline()] == ["1967"]
