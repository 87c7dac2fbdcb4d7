"""What goes out: CoNLL-U unchanged, and files that the readers and other tools read back."""

import io
from pathlib import Path

import conllu
import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import propter
from propter import KnowledgeBase, PropterError
from propter.corpora.conllu_writer import conllu_text
from propter.kb.rebuild import rebuild
from propter.kb.records import DocumentRecord
from propter.kb.store import Store
from propter.kb.terms import document_iri
from propter.kb.triples import document_triples

from .samples import TREEBANK, loaded, only, tabbed, written

ODD = tabbed("""
    # newdoc
    #no space, and no equals sign
    # text = a = b
    0.1 _ _ _ _ _ _ _ 1:dep _
    1-2 à _ _ _ Typo=Yes _ _ _ Z=1|A
    1 a _ ADP _ Z=b|A=c 3 case 3:case _
    2 a o DET _ _ 3 _ _ _
    3 _ _ SYM _ _ 0 root _ Note="<é>"\\n|Note=2
    3.1 x x VERB _ _ _ _ 0:root CopyOf=-1
    4 # # _ _ _ _ _ _ _
""")
PLUS = tabbed("""
    # global.columns = ID FORM PARSEME:MWE UPOS
    # newdoc id = z
    1 Give 1:VPC VERB
    2 up 1 ADP

    # newdoc id = a
    1 No * _
""")
FILES = {
    "odd.conllu": ODD,
    "plus.conllup": PLUS,
    "sub/two.conllu": f"# newdoc id = z\n{TREEBANK}{ODD}",
}


@pytest.mark.parametrize("gold_only", [True, False])
def test_conllu_comes_back_identical(corpus: Path, empty: KnowledgeBase, gold_only: bool):
    assert not empty.ingest(written(corpus, FILES), gold_only=gold_only).problems
    empty.export("out", "conllu")
    for path in corpus.rglob("*.conllu*"):
        out = "out" / path.relative_to(corpus).with_suffix(".conllu")
        assert out.read_bytes() == path.read_bytes()


cell = st.text(st.characters(exclude_categories=["Cs", "Cc"]), min_size=1, max_size=4)


@settings(max_examples=30, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(cell.filter(str.strip), *[cell] * 7), min_size=1, max_size=4))
def test_any_cells_come_back(
    tmp_path_factory: pytest.TempPathFactory, words: list[tuple[str, ...]]
):
    rows = ([str(at + 1), *cells[:5], str(at), *cells[5:]] for at, cells in enumerate(words))
    text = "".join("\t".join(row) + "\n" for row in rows) + "\n"
    document = only(tmp_path_factory.mktemp("any"), {"a.conllu": text})
    store, iri = Store.writable(), document_iri("urn:kb:", document.name)
    store.replace({iri: document_triples(document, "urn:kb:")})
    assert conllu_text(rebuild(store, DocumentRecord(document.name, iri), True), []) == text


def test_predictions_are_added_only_on_request(here: Path, empty: KnowledgeBase):
    bare = tabbed("\n".join(f"{n} {w} _ _ _ _ _ _ _ _" for n, w in enumerate(["Ann", "fell"], 1)))
    empty.ingest(written(here / "in", {"a.conllu": bare}))
    empty.export(stream := io.BytesIO(), "conllu")
    assert stream.getvalue().decode() == bare
    empty.export("more.conllu", predictions=True)
    [[ann, fell]] = conllu.parse(Path("more.conllu").read_text())
    assert (ann["head"], fell["lemma"], fell["misc"]["Roleset"][:5]) == (2, "fall", "fall.")


def test_plain_text_exports_to_conllu(notes: KnowledgeBase, tmp_path: Path):
    notes.export(tmp_path, "conllu", predictions=True)
    original = notes.document("harbour.md")
    text = (tmp_path / "harbour.conllu").read_text()
    assert all(sentence.to_tree() for sentence in conllu.parse(text))
    again = only(tmp_path / "again", {"harbour.conllu": text})
    assert [again[each] for each in again.sentences] == [
        " ".join(original[s].split()) for s in original.sentences
    ]
    assert len(again.entities) == len(original.entities) and len(again.units) == len(original.units)


def test_brat_rs3_and_nif_are_read_back(corpus: Path, empty: KnowledgeBase, here: Path):
    empty.ingest(corpus, gold_only=True)
    ferry, again = empty.document("ferry.conllu"), {}
    for name in ("brat", "rs3", "nif"):
        empty.export(name, name)
        loading = loaded(here / name, {})
        assert not loading.problems
        again[name] = loading.documents[0].document
    assert again["rs3"].rhetoric == ferry.rhetoric
    assert set((corpus / "ferry.ann").read_text().splitlines()) <= set(
        Path("brat/ferry.ann").read_text().splitlines()
    )
    assert [link[:2] for link in again["brat"].causes] == [link[:2] for link in ferry.causes]
    assert [e.roleset for e in again["brat"].events if e.roleset] == [
        e.roleset for e in ferry.events
    ]
    for each in (again["brat"], again["nif"]):
        assert [[m.span for m in e.mentions] for e in each.entities] == [
            [m.span for m in e.mentions] for e in ferry.entities
        ]
    assert [(w.lemma, w.head) for w in again["nif"].words] == [
        (w.lemma, w.head) for w in ferry.words
    ]


def test_graphml_runs_from_cause_to_effect(corpus: Path, empty: KnowledgeBase):
    empty.ingest(corpus, gold_only=True)
    empty.export("causes.graphml")
    graph = networkx.read_graphml("causes.graphml")
    edges = {(graph.nodes[a]["label"], graph.nodes[b]["label"]) for a, b in graph.edges()}
    assert ("a storm had hit the harbour", "The ramp was damaged") in edges and len(edges) == 2


def test_an_export_overwrites_nothing_and_stays_in_its_folder(here: Path):
    rows = "id,text\n../../up,Rain fell.\n"
    written(
        here / "in",
        {"a.txt": "Rain fell.", "a.md": "Snow fell.", "b.conllu": TREEBANK, "c.csv": rows},
    )
    knowledge_base = propter.open("kb")
    knowledge_base.ingest("in", gold_only=True)
    knowledge_base.export("deep/out", "rs3")
    files = sorted(path.relative_to("deep/out").name for path in Path("deep").rglob("*.rs3"))
    assert len(files) == 4 and files[:3] == ["a.md.rs3", "a.txt.rs3", "b.rs3"]
    for output in ("in", "in/b.conllu"):
        with pytest.raises(PropterError, match="was ingested"):
            knowledge_base.export(output, "conllu")
    with pytest.raises(PropterError, match="name a folder"):
        knowledge_base.export(io.BytesIO(), "brat")


def test_a_text_with_no_units_or_sentences_is_in_its_rs3_file(corpus: Path, empty: KnowledgeBase):
    empty.ingest(corpus / "ferry.tml", gold_only=True)
    empty.export("out", "rs3")
    assert '<segment id="2">The ramp was damaged.<' in Path("out/ferry.rs3").read_text("utf-8")
