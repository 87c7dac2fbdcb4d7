import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
import rdflib

import propter
from propter.kb.index import SearchIndex
from propter.neural.shipped import NAME_FILE, WEIGHTS

PUMP = "The pump stopped because its fuse had blown."
VALVE = "The valve leaked because its seal had cracked."


@pytest.fixture
def kb(here: Path) -> propter.KnowledgeBase:
    return propter.open()


def write(path: str, text: str) -> str:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, "utf-8")
    return path


def names(kb: propter.KnowledgeBase) -> list[str]:
    return [record.name for record in kb.docs()]


def editions(kb: propter.KnowledgeBase) -> set[str]:
    return SearchIndex(kb.path / "index").editions()


def modules_after(code: str) -> set[str]:
    script = f"import sys, propter\n{code}\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_an_answer_quotes_its_document_and_names_a_stored_link(notes):
    answer = notes.why("Why was the ferry cancelled?").answers[0]
    assert "storm" in answer.cause.text
    assert (
        notes.document("harbour").text[answer.cause.start : answer.cause.end] == answer.cause.text
    )
    assert (answer.origin, answer.cause.line) == ("notes/harbour.md", 3)
    assert notes.query("ASK { ?link a propter:CausalLink }", {"link": propter.Iri(answer.link)})


def test_every_layer_is_filled(notes):
    assert {"roles", "factuality", "causes"} <= set(notes.document("harbour").sources)


def test_the_graph_is_valid_and_exports_whole(notes, tmp_path):
    assert notes.check(consistency=False).ok
    notes.export(tmp_path / "notes.ttl")
    assert len(rdflib.Graph().parse(tmp_path / "notes.ttl")) == len(notes.to_rdflib())


def test_a_question_may_hold_broken_characters(notes):
    assert notes.why("Why was the ferry \ud800 cancelled?").status != "error"


def test_importing_is_light():
    assert not modules_after("") & {"propter.api", "numpy", "pyoxigraph", "click"}


def test_reading_creates_no_knowledge_base(kb):
    with pytest.raises(propter.PropterError, match="no knowledge base"):
        kb.why("Why did the pump stop?")
    assert kb.ingest("missing.txt").problems == ["missing.txt: no such file or folder"]
    assert not os.listdir()


def test_a_temporary_knowledge_base_is_deleted(here):
    with propter.temporary() as kb:
        kb.ingest(write("pump.txt", PUMP))
    assert not kb.path.exists()


def test_short_names(kb):
    kb.ingest([Path(write(f"in/{name}", PUMP)).parts[0] for name in ("a/x.txt", "x.md", "b/y.txt")])
    for short in ("y", "y.txt", "b/y", "in/b/y.txt"):
        assert kb.resolve(short) == "b/y.txt"
    assert kb.resolve("x.md") == "x.md"
    with pytest.raises(propter.PropterError, match="fits 2 documents"):
        kb.resolve("x")
    with pytest.raises(propter.PropterError, match="no document named 'z'"):
        kb.remove("y", "z")
    assert kb.remove("y", "b/y.txt") == ["b/y.txt"]
    assert names(kb) == ["a/x.txt", "x.md"]
    assert len(editions(kb)) == 2


def test_a_file_of_rows_is_removed_whole(kb):
    kb.ingest(write("in/log.csv", f"id,text\n1,{PUMP}\n2,{VALVE}\n"), write("in/x.txt", PUMP))
    assert kb.resolve(Path("in/x.txt").absolute()) == "x.txt"
    assert kb.remove("log.csv") == ["log.csv/1", "log.csv/2"]
    assert names(kb) == ["x.txt"]


def test_a_touched_file_is_neither_read_nor_analysed(kb):
    kb.ingest(write("pump.txt", PUMP))
    os.utime("pump.txt", (1, 1))
    loaded = modules_after("assert propter.open().ingest('pump.txt').unchanged == ['pump.txt']")
    assert not loaded & {"onnxruntime", "numpy", "propter.text.read"}


def test_a_changed_file_replaces_its_document_and_index(kb, monkeypatch):
    monkeypatch.setattr("propter.fingerprints.SETTLED_SECONDS", 0)
    kb.ingest(write("log.txt", PUMP))
    before, status = editions(kb), os.stat("log.txt")
    write("log.txt", PUMP.replace("pump", "lamp"))  # of the same size and, below, the same time
    os.utime("log.txt", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert kb.ingest("log.txt").updated == ["log.txt"]
    assert "lamp" in kb.document("log").text
    assert len(editions(kb)) == 1 and editions(kb) != before


def test_only_what_changes_the_document_counts(kb):
    kb.ingest(write("log.csv", f"id,text,other\n1,{PUMP},{VALVE}\n"))
    assert kb.ingest("log.csv", encoding="latin-1").unchanged == ["log.csv/1"]
    assert kb.ingest("log.csv", text_field="other").updated == ["log.csv/1"]
    assert kb.document("log.csv/1").text == VALVE


def test_another_model_analyses_again(kb):
    kb.ingest(write("pump.txt", PUMP))
    Path("model").mkdir()
    for file in WEIGHTS.iterdir():
        if file.name != NAME_FILE:
            Path("model", file.name).symlink_to(file)
    write(f"model/{NAME_FILE}", "another")
    assert propter.open(model=Path("model").absolute()).ingest("pump.txt").updated == ["pump.txt"]


def test_rows_that_left_their_file_go(kb):
    kb.ingest(write("log.csv", f"id,text\n1,{PUMP}\n2,{VALVE}\n"))
    assert kb.ingest("log.csv", text_field="mistyped").removed == []
    summary = kb.ingest(write("log.csv", f"id,text\n1,{PUMP}\n"))
    assert (summary.unchanged, summary.removed) == (["log.csv/1"], ["log.csv/2"])
    assert names(kb) == ["log.csv/1"] and len(editions(kb)) == 1


def test_a_different_file_needs_leave_to_take_a_name(kb):
    kb.ingest(write("a/log.txt", PUMP))
    [problem] = kb.ingest(write("b/log.txt", VALVE)).problems
    assert problem.startswith("b/log.txt") and "--replace" in problem
    assert kb.document("log").text == PUMP
    assert kb.ingest("b/log.txt", name="valve.txt").added == ["valve.txt"]
    assert kb.ingest("b/log.txt", replace=True).updated == ["log.txt"]


def test_a_moved_folder_keeps_its_graph(kb):
    write("old/log.txt", PUMP)
    kb.ingest("old")
    before = set(kb.to_rdflib())
    os.rename("old", "new")
    assert kb.ingest("new").unchanged == ["log.txt"]
    assert (kb.docs()[0].origin, set(kb.to_rdflib())) == ("new/log.txt", before)
    write("new/log.txt", VALVE)
    assert kb.ingest("new").updated == ["log.txt"]


def test_piped_documents_do_not_overwrite_each_other(kb, monkeypatch):
    def pipe(text: str, **options) -> propter.IngestSummary:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return kb.ingest("-", **options)

    assert pipe(f'{{"text": "{PUMP}"}}', text_field="text").added == ["stdin/line-1"]
    assert pipe(PUMP, replace=True).added == ["stdin-2"]
    assert pipe(VALVE).added == ["stdin-3"]
    assert pipe(PUMP).unchanged == ["stdin-2"]
    assert pipe(PUMP, name="log").added == ["log"]
    assert pipe(VALVE, name="log").problems
    assert len(names(kb)) == 4


def test_a_bad_file_is_named_every_time_and_the_rest_is_stored(kb):
    write("in/empty.txt", ""), write("in/pump.txt", PUMP), write("in/photo.jpg", "")
    for _ in range(2):
        summary = kb.ingest("in")
        assert summary.problems == ["in/empty.txt: the file is empty"]
        assert (summary.documents, summary.other_files, summary.files_done) == (1, 1, 2)


def test_an_interrupted_ingest_keeps_what_is_done_and_resumes(kb):
    def interrupt(summary: propter.IngestSummary) -> None:
        if summary.added:
            raise KeyboardInterrupt

    write("in/pump.txt", PUMP), write("in/valve.txt", VALVE)
    with pytest.raises(KeyboardInterrupt):
        kb.ingest("in", progress=interrupt)
    assert len(names(kb)) == 1
    summary = kb.ingest("in")
    assert (len(summary.added), len(summary.unchanged)) == (1, 1)
