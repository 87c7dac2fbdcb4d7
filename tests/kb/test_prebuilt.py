"""Long documents are kept rebuilt. That must never change what is read."""

import pickle
import zlib
from pathlib import Path

import pytest

from propter.kb import base, prebuilt
from propter.kb.base import Graphs
from propter.kb.rebuild import rebuild
from propter.text.document import Document

from .samples import harbour, stored


@pytest.fixture(autouse=True)
def short_is_long(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(prebuilt, "LEAST_WORDS", 3)


def files(graphs: Graphs) -> list[Path]:
    return list(graphs.index_path.glob("documents/*"))


def test_it_is_what_the_graph_gives(tmp_path, notes, monkeypatch):
    documents = [harbour("a"), notes.document("2024-03-05-checkout-outage")]
    graphs = stored(tmp_path, *documents)
    wanted = [rebuild(graphs._snapshot().store, each, True) for each in graphs.records().values()]
    monkeypatch.delattr(base, "rebuild")
    assert [graphs.document(name) for name in graphs.records()] == wanted


def test_it_follows_its_document(tmp_path):
    graphs = stored(tmp_path, harbour("a"), harbour("b"))
    stored(tmp_path, Document("a", "three new words"))
    assert graphs.document("a").text == "three new words" and len(files(graphs)) == 2
    stored(tmp_path, Document("a", "short"))
    assert graphs.document("a").text == "short" and len(files(graphs)) == 1
    with graphs.writing() as writer:
        writer.remove("b")
    assert files(graphs) == []


def test_a_file_that_is_missing_damaged_or_not_plain_data_is_passed_over(tmp_path):
    graphs = stored(tmp_path, harbour("a"))
    wanted, [file] = graphs.document("a"), files(graphs)
    foreign = zlib.compress(pickle.dumps(Document("a", Path("no text"))))
    for data in (b"", file.read_bytes()[:-9], foreign):
        file.write_bytes(data)
        assert graphs.document("a") == wanted
    file.unlink()
    assert graphs.document("a") == wanted
