"""The folder, the one writer, and what readers see."""

import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from propter.kb import draft, errors, folder, snapshots
from propter.kb import writer as writer_module
from propter.kb.base import DocumentRecord, Graphs
from propter.kb.store import Store
from propter.text.document import Document

from .samples import harbour, stored


def texts(graphs: Graphs) -> list[str]:
    return sorted(row["text"] for row in graphs.select("SELECT * { [] nif:isString ?text }"))


def run(script: str, kb: Path) -> subprocess.CompletedProcess[str]:
    start = "import os, sys\nfrom propter.kb.base import Graphs\ngraphs = Graphs(sys.argv[1])\n"
    command = [sys.executable, "-c", start + textwrap.dedent(script), str(kb)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def test_reading_creates_nothing(empty: Graphs):
    with pytest.raises(errors.MissingKnowledgeBase, match="propter ingest"):
        empty.records()
    assert not empty.exists() and not empty.path.exists()


def test_records(empty: Graphs):
    with empty.writing() as writer:
        assert empty.records() == {}
        writer.put(harbour(), DocumentRecord(path="/data/a.md", fingerprint="f", model="m"))
    name = harbour().name
    iri = "https://example.org/propter/document/notes/harbour.md"
    assert empty.records() == {
        name: DocumentRecord(name, iri, "Harbour", "2024-03-05", name, 22, "/data/a.md", "f", "m")
    }


def test_replace_and_remove(tmp_path: Path):
    graphs = stored(tmp_path, harbour("a"), Document("b", "kept"))
    stored(tmp_path, Document("a", "first"), Document("a", "second"))
    assert texts(graphs) == ["kept", "second"] and graphs.links("a") == []
    with graphs.writing() as writer:
        writer.remove("a")
        with pytest.raises(errors.UnknownDocument):
            writer.remove("a")
    assert texts(graphs) == ["kept"] and list(graphs.records()) == ["b"]
    assert len(graphs.select("SELECT * { GRAPH ?graph {} }")) == 3  # with the ontology and rules
    with pytest.raises(errors.UnknownDocument):
        graphs.document("a")


def test_the_version_changes_only_with_the_content(tmp_path: Path):
    reader = stored(tmp_path, Document("a", "one"))
    before = reader.version()
    stored(tmp_path)
    assert reader.version() == before
    stored(tmp_path, Document("b", "two"))
    assert reader.version() != before and texts(reader) == ["one", "two"]


def test_a_second_writer_is_refused(empty: Graphs):
    with empty.writing():
        with pytest.raises(errors.KnowledgeBaseBusy), Graphs(empty.path).writing():
            pass
        assert "Another process is writing" in run("with graphs.writing(): 0", empty.path).stderr
    stored(empty.path, harbour())


def test_a_long_ingest_publishes_as_it_goes(empty: Graphs, monkeypatch: pytest.MonkeyPatch):
    with empty.writing() as writer:
        writer.put(Document("a", "one"))
        assert texts(empty) == []
        monkeypatch.setattr(writer_module, "PUBLISH_SECONDS", -1)
        writer.put(Document("b", "two"))
        assert texts(empty) == ["one", "two"]


def test_ctrl_c_in_the_middle_of_a_write_loses_nothing(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
):
    graphs = stored(tmp_path, Document("a", "old"))

    def interrupted(store: Store, changed: dict) -> None:
        monkeypatch.undo()
        store.replace(dict.fromkeys(changed, ()))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), graphs.writing() as writer:
        writer.put(Document("a", "new"))
        monkeypatch.setattr(Store, "replace", interrupted)
        writer.publish()
    assert texts(graphs) == ["new"]


def test_a_killed_writer_leaves_whole_documents(tmp_path: Path):
    graphs = stored(tmp_path, Document("a", "old"))
    script = """
        from propter.kb.store import Store
        from propter.text.document import Document
        replace = Store.replace
        def die_halfway(store, changed):
            replace(store, {graph: triples[:2] for graph, triples in changed.items()})
            os._exit(9)
        with graphs.writing() as writer:
            writer.put(Document("b", "published"))
            writer.publish()
            Store.replace = die_halfway
            writer.put(Document("a", "new"))
    """
    assert run(script, tmp_path).returncode == 9
    assert texts(graphs) == ["old", "published"]
    stored(tmp_path, Document("c", "later"))
    assert texts(graphs) == ["later", "old", "published"]


def test_a_snapshot_stays_while_it_is_in_use(tmp_path: Path):
    stored(tmp_path, Document("a", "one"))
    in_use = snapshots.newest(tmp_path)
    for text in ("two", "three"):
        stored(tmp_path, Document("a", text))
    assert len(snapshots.versions(tmp_path)) == 2
    assert in_use.store.select("SELECT * { [] nif:isString ?text }") == [{"text": "one"}]
    del in_use
    stored(tmp_path)
    assert len(snapshots.versions(tmp_path)) == 1


def test_files_do_not_pile_up(tmp_path: Path):
    stored(tmp_path).index_path.mkdir()
    for number in range(10):
        stored(tmp_path, Document(str(number), "text"))
    assert set(os.listdir(tmp_path)) <= {"index", "snapshots", "writer.lock", folder.MANIFEST}
    assert len(list(tmp_path.rglob("*"))) < draft.SPARE_FILES + 25
    assert sum(log.stat().st_size for log in tmp_path.rglob("*.log")) == 0


def test_a_foreign_folder_or_a_file_is_refused_untouched(tmp_path: Path):
    (tmp_path / "notes.txt").write_text("mine")
    for path in (tmp_path, tmp_path / "notes.txt"):
        with pytest.raises(errors.UnusableKnowledgeBase, match="neither"):
            stored(path)
    assert os.listdir(tmp_path) == ["notes.txt"]


def test_a_newer_format_is_refused_untouched(tmp_path: Path):
    (tmp_path / folder.MANIFEST).write_text(json.dumps({"format": folder.FORMAT_VERSION + 1}))
    for action in (Graphs(tmp_path).records, lambda: stored(tmp_path)):
        with pytest.raises(errors.UnusableKnowledgeBase, match="Upgrade"):
            action()
    assert os.listdir(tmp_path) == [folder.MANIFEST]


@pytest.mark.parametrize("name", [folder.MANIFEST, "catalogue.json", "CURRENT"])
def test_damage_is_a_message(tmp_path: Path, name: str):
    stored(tmp_path, harbour())
    next(tmp_path.rglob(name)).write_text("{")
    with pytest.raises(errors.UnusableKnowledgeBase, match="damaged"):
        Graphs(tmp_path).document(harbour().name)


def test_the_base_is_fixed_at_creation(empty: Graphs):
    with pytest.raises(errors.UnusableKnowledgeBase), Graphs(empty.path, "not an IRI").writing():
        pass
    assert not empty.path.exists()
    with Graphs(empty.path, base="https://data.example.com/kb").writing():
        pass
    record = stored(empty.path, harbour("a")).records()["a"]
    assert record.iri == "https://data.example.com/kb/document/a"
    with pytest.raises(errors.UnusableKnowledgeBase, match="cannot change"):
        Graphs(empty.path, base="https://other.example.com/").records()


def test_reading_imports_no_heavy_library(graphs: Graphs):
    script = """
        graphs.links("other.txt")
        print({"rdflib", "pyshacl", "owlready2", "filelock"} & set(sys.modules))
    """
    assert run(script, graphs.path).stdout == "set()\n"
