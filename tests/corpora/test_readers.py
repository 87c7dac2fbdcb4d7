"""Each format gives the layers that the model gives, and a fault is named with its line."""

from pathlib import Path

import pytest

from propter.text.annotations import Slot
from propter.text.document import Document, Span

from .samples import (
    BRAT,
    CONLL_2012,
    DIS,
    FRAMENET,
    NIF,
    PIPES,
    PROPOSITIONS,
    RELS,
    TEXT,
    TIMEML,
    TREEBANK,
    loaded,
    only,
    tabbed,
)


def roles(document: Document) -> list[tuple[str | None, str, str, str]]:
    return [
        (event.roleset, role, document[span], document[head])
        for event in document.events
        for role, span, head in event.arguments
    ]


def chains(document: Document) -> list[list[str]]:
    return [[document[each.span] for each in entity.mentions] for entity in document.entities]


def test_the_layers_of_the_example_merge_into_one_document(corpus: Path):
    documents = {each.document.name: each.document for each in loaded(corpus, {}).documents}
    assert sorted(documents) == ["ferry.conllu", "hafen.conllu", "interview.conllu"]
    ferry = documents["ferry.conllu"]
    assert ("cancel.01", "ARG1", "The ferry to Oban", "ferry") in roles(ferry)
    assert ["The ramp", "it"] in chains(ferry)
    assert [ferry[link.cause_head] for link in ferry.causes] == ["hit", "hit"]
    assert [ferry[e.head] for e in ferry.events if e.polarity == "negative"] == ["repair"]
    assert ferry[ferry.centering[2].backward.span] == "it"
    assert (ferry.date, ferry.metadata["genre"]) == ("2024-03-06", "news")
    assert documents["hafen.conllu"].text == "Die Fähre blieb im Hafen."


def test_gums_discourse_field_is_the_tree_of_its_rs3_file(corpus: Path, tmp_path: Path):
    alone = only(tmp_path / "a", {"ferry.conllu": (corpus / "ferry.conllu").read_text()})
    merged = loaded(corpus, {}).documents[0].document
    assert merged.sources["rhetoric"] == "corpus:rs3"
    assert len(alone.rhetoric) == 9 and alone.rhetoric == merged.rhetoric


def test_corefud_mentions_with_gaps_and_on_empty_nodes(tmp_path: Path):
    text = """
        # global.Entity = eid-etype-head-other
        1 A _ _ _ _ 2 det _ Entity=(e1[1/2]-person-2
        2 man _ _ _ _ 3 nsubj _ Entity=e1[1/2])
        3 came _ _ _ _ 0 root _ _
        3.1 he _ _ _ _ _ _ 3:obj Entity=(e2-person-1)
        4 smiling _ _ _ _ 2 acl _ Entity=(e1[2/2]-person-1)
    """
    assert chains(only(tmp_path, {"a.conllu": tabbed(text)})) == [["A man came smiling"]]


def test_conll_2012(tmp_path: Path):
    document = only(tmp_path, {"a.v4_gold_conll": CONLL_2012})
    assert document.text == "Ann left her boat ."
    assert [each[:3] for each in roles(document)] == [
        ("leave.11", "ARG0", "Ann"),
        ("leave.11", "ARG1", "her boat"),
    ]
    assert chains(document) == [["Ann", "her"], ["her boat"]]
    assert [(label.name, label.value) for label in document.labels] == [("speaker", "Bob")]
    assert [each.category for each in document.annotations] == ["PERSON"]


def test_stand_off_propositions_find_their_treebank(tmp_path: Path):
    document = only(tmp_path, {"en-ud-dev.conllu": TREEBANK, "en-up-dev.conllup": PROPOSITIONS})
    assert roles(document) == [("rise.01", "ARG1", "The river", "river")]


@pytest.mark.parametrize(
    "files",
    [
        {"gold/00/rain": PIPES, "raw/00/rain": TEXT},
        {"ann/rain.txt": PIPES, "raw/rain.txt": TEXT},
        {"rain.pipe": PIPES, "rain.txt": TEXT},
        {"rels/rain.rels": RELS.format("contingency.cause.result"), "dep/rain.conllu": TREEBANK},
    ],
)
def test_pdtb_relations_find_their_text(tmp_path: Path, files: dict[str, str]):
    document = only(tmp_path, files)
    [relation] = document.relations
    assert (relation.kind, relation.sense) == ("implicit", "Contingency.Cause.Result")
    assert document[relation.second].startswith("The river rose")


def test_disrpt_relations_of_other_schemes_keep_their_names(tmp_path: Path):
    document = only(tmp_path, {"rain.rels": RELS.format("cause"), "rain.conllu": TREEBANK})
    [each] = document.annotations
    assert not document.relations and each.category == "cause"
    assert each.slots[0] == Slot("source", target=Span(0, 10))


def test_a_dis_tree_moves_onto_the_original_text(tmp_path: Path):
    document = only(tmp_path, {"rain.out.dis": DIS, "rain.txt": TEXT})
    assert [(document[node.span], *node[1:3]) for node in document.rhetoric] == [
        (TEXT, "root", "span"),
        ("Rain fell.", "satellite", "cause"),
        ("The river rose.", "nucleus", "span"),
    ]


@pytest.mark.parametrize(("gap", "counted"), [("\n", 1), ("\r\n", 2), ("\r\n", 1)])
def test_brat_offsets_hold_whatever_the_line_ends(tmp_path: Path, gap: str, counted: int):
    standoff = BRAT.replace("11 25", f"{10 + counted} {24 + counted}")
    document = only(tmp_path, {"a.ann": standoff, "a.txt": TEXT.replace(". ", f".{gap}")})
    [link] = document.causes
    assert (document[link.cause], document[link.effect]) == ("Rain fell", "The river rose")


def test_timeml(tmp_path: Path):
    document = only(tmp_path, {"a.xml": TIMEML})
    [link] = document.order
    assert (document[link.first], link.order, document[link.second]) == ("fell", "meets", "rose")
    assert [event.polarity for event in document.events] == ["positive", "negative"]


def test_framenet(tmp_path: Path):
    document = only(tmp_path, {"a.xml": FRAMENET})
    [frame] = document.annotations
    assert (frame.category, document[frame.spans[0]]) == ("Change_position_on_a_scale", "rose")
    assert frame.slots[1:] == [Slot("Item", target=Span(0, 9)), Slot("Attribute", "DNI")]


def test_nif(tmp_path: Path):
    document = only(tmp_path, {"a.ttl": NIF})
    assert (chains(document), document.entities[0].type) == ([["Clyde"]], "place")
    assert document.labels[0].value == "http://example.org/Clyde"


def test_files_of_one_name_stay_apart_if_their_texts_or_their_annotators_differ(tmp_path: Path):
    files = {"a/x.conllu": TREEBANK, "b/x.conllu": TREEBANK, "c/x.dis": DIS.replace("Rain", "Hail")}
    assert len(loaded(tmp_path, files).documents) == 3


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("a.conllu", TREEBANK.replace("\tVBD", "", 1), 3, "9 of 10 columns"),
        ("a.conllu", TREEBANK.replace("0\troot", "1\troot", 1), 2, "cycle"),
        ("a.conllu", TREEBANK.replace("0\troot", "9\troot", 1), 3, "HEAD is 9"),
        ("a.conllu", TREEBANK.replace("\n\n#", "\n#"), 5, "blank line"),
        ("a.conllu", TREEBANK.replace("4\t.", "5\t."), 10, "ID 5"),
        ("a.conllu", TREEBANK.replace("SpaceAfter=No", "Entity=(e1", 1), 3, "never closed"),
        ("a.conllup", PROPOSITIONS.replace("A1:2", "A1:7"), 5, "'A1:7' is no role"),
        ("a.conll", CONLL_2012.replace("(ARG1*", "*"), 5, "never opened"),
        ("a.pipe", PIPES + PIPES.replace("11..25", "11..99"), 2, "no span"),
        ("a.rels", RELS.format("cause").replace("4-7", "4-70"), 2, "no range"),
        ("a.dis", DIS.replace("Nucleus", "Nuclues"), 3, "does not belong"),
        ("a.ann", BRAT.replace("11 25", "10 20"), 2, "the text at 10 20"),
        ("a.ann", BRAT.replace(":T2", ":T9"), 3, "no annotation 'T9'"),
        ("a.tml", TIMEML.replace('"ei2"/>', '"ei9"/>'), 5, "ei9"),
        ("a.tml", TIMEML.replace("</TEXT>", "</TXT>"), 2, "not well-formed"),
        ("a.xml", FRAMENET.replace('start="10"', 'start="99"'), 4, "no span"),
        ("a.ttl", NIF.replace("9 ;", "9"), 5, "not Turtle"),
        ("a.ttl", NIF.replace('"Clyde"', '"Forth"'), 4, "the text at 4"),
    ],
)
def test_a_fault_is_named_with_its_line(
    tmp_path: Path, name: str, text: str, line: int, cause: str
):
    [problem] = loaded(tmp_path, {"a.txt": TEXT, "a.conllu": TREEBANK, name: text}).problems
    assert problem.startswith(f"{tmp_path / name}, line {line}: ") and cause in problem


@pytest.mark.parametrize(("root", "text"), [("TimeML", TIMEML), ("fullTextAnnotation", FRAMENET)])
def test_an_external_entity_is_never_read(tmp_path: Path, root: str, text: str):
    (tmp_path / "other").write_text("OUTSIDE")
    declaration = f'<!DOCTYPE {root} [<!ENTITY x SYSTEM "{(tmp_path / "other").as_uri()}">]>\n'
    loading = loaded(tmp_path, {"a.xml": declaration + text.replace("river", "&x;")})
    assert not loading.documents
    assert "a.xml, line" in loading.problems[0] and "OUTSIDE" not in loading.problems[0]


@pytest.mark.parametrize(
    ("name", "language"), [("en_x-ud-dev", None), ("eu_bdt-ud-dev", "eu"), ("plain", "und")]
)
def test_a_language_is_told_by_the_name_or_the_text(tmp_path: Path, name: str, language: str):
    rows = [f"{n} {word} _ _ _ _ _ _ _ _" for n, word in enumerate(["euria", "egin", "du"] * 20, 1)]
    assert only(tmp_path, {f"{name}.conllu": tabbed("\n".join(rows))}).language == language
