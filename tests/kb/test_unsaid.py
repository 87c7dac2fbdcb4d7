"""Entities, centers, missing roles and role patterns in the graph."""

import json
from pathlib import Path

import pytest

from propter.kb.base import Graphs
from propter.kb.referents import best_mention
from propter.kb.terms import span_of
from propter.text.document import Document, Entity, Mention, Span

from .samples import board, stored

PATTERNS = [
    ("meet.03", ("ARG0", "ARG1"), 9, {}),
    ("vote.01", (), 4, {"ARG0": 0.75, "ARG1": 0.5}),
]
HAPPENED = ("positive", "actual")

# For each named query: its parameters, and its rows without the column `document`.
ROWS = {
    "implicit-arguments": ({}, [("51", "vote", "vote.01", "ARG0", "It", "0.75")]),
    "centering": (
        {},
        [("0", "", "null"), ("23", "The board", "establishment"), ("47", "The board", "retain")],
    ),
    "entities": (
        {"type": "organization"},
        [(0, "The board", "organization", 4, "urn:kb:/document/board.txt#entity_0_9")],
    ),
    "entity-events": (
        {"name": "BOARD"},
        [
            ("The board", 10, "met", "meet.03", "ARG0", "The board", "overt", *HAPPENED),
            ("The board", 26, "approved", "approve.01", "ARG0", "It", "overt", *HAPPENED),
            ("The board", 51, "vote", "vote.01", "ARG0", "It", "implicit", *HAPPENED),
            ("The board", 60, "praised", "praise.01", "ARG0", "by them", "overt", *HAPPENED),
        ],
    ),
    "unresolved-roles": (
        {},
        [
            (51, "vote", "vote.01", "ARG1", "definite"),
            (51, "vote", "vote.01", "ARG2", "indefinite"),
        ],
    ),
    "chain-labels": ({"document": "board.txt"}, [("EntRel", "06XXX", 1)]),
    "role-patterns": (
        {"predicate": "vote"},
        [
            ("shipped", "vote", "vote.01", "", 4, "ARG0", 0.75),
            ("shipped", "vote", "vote.01", "", 4, "ARG1", 0.5),
        ],
    ),
}


@pytest.fixture(scope="module")
def graphs(tmp_path_factory: pytest.TempPathFactory) -> Graphs:
    graphs = Graphs(tmp_path_factory.mktemp("kb"), "urn:kb:/")
    with graphs.writing() as writer:
        writer.put(board())
        writer.put_patterns("shipped", PATTERNS)
    return graphs


@pytest.mark.parametrize("name", ROWS)
def test_named_query(graphs: Graphs, name: str):
    parameters, expected = ROWS[name]
    rows = graphs.query(name, parameters)
    assert [tuple(row[key] for key in row if key != "document") for row in rows] == expected


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("implicit-arguments", "document predicate_start predicate roleset role filler confidence"),
        ("centering", "document start center transition"),
    ],
)
def test_fixed_columns_are_plain_literals(graphs: Graphs, name: str, columns: str):
    result = json.loads(graphs.query(name).serialize("json"))
    assert result["head"]["vars"] == columns.split()
    for row in result["results"]["bindings"]:
        assert all(cell == {"type": "literal", "value": cell["value"]} for cell in row.values())


def test_an_implicit_argument_is_reached_as_an_overt_one_is(graphs: Graphs):
    rows = graphs.query("roles", {"role": "ARG0", "filler": "It"})
    assert [(row["predicate"], row["kind"]) for row in rows] == [
        ("approved", "overt"),
        ("vote", "implicit"),
    ]


def test_the_manual_numbers_the_forward_centers(graphs: Graphs):
    page = (Path(__file__).parents[2] / "docs" / "graph.md").read_text("utf-8")
    sparql = next(block for block in page.split("```") if "?rank" in block).removeprefix("sparql")
    ranks = {span_of(row["center"]): row["rank"] for row in graphs.select(sparql)}
    assert ranks == {
        mention.span: rank
        for centers in board().centering
        for rank, mention in enumerate(centers.forward, 1)
    }


def test_referents(graphs: Graphs):
    document = board()

    def referents(span: Span) -> list[tuple[str, str]]:
        return [(document[a], document[b]) for a, b in graphs.referents(document.name, span)]

    assert referents(document.sentences[0]) == []
    assert referents(document.sentences[1]) == [("It", "The board"), ("its", "The board")]
    assert graphs.referents("unknown", Span(0, 9)) == []


def test_a_pronoun_is_not_explained_by_another(tmp_path: Path):
    document = board()
    del document.entities[0].mentions[0]
    assert stored(tmp_path, document).referents(document.name, document.sentences[1]) == []


@pytest.mark.parametrize(
    ("mentions", "best"),
    [
        (["She", "the pilot", "Ana Ruiz", "Ruiz"], "Ana Ruiz"),
        (["the very last of the old harbour's tired tugs", "it", "the tug"], "the tug"),
        (["failed", "the failure", "This"], "the failure"),
    ],
)
def test_the_best_mention(mentions: list[str], best: str):
    document, entity = Document("", ""), Entity("", [])
    for words in mentions:
        start = len(document.text)
        document.text += words + ", "
        head = Span(start + words.rfind(" ") + 1, start + len(words))
        entity.mentions.append(Mention(Span(start, head.end), head))
    assert document[best_mention(document, entity, {0}).span] == best


def test_patterns_are_replaced_and_tell_whether_they_are_current(empty: Graphs):
    with empty.writing() as writer:
        assert writer.patterns_checksum("shipped") is None
        writer.put_patterns("shipped", PATTERNS)
        checksum = writer.patterns_checksum("shipped")
        writer.put_patterns("collection", PATTERNS, "first")
    with empty.writing() as writer:
        assert writer.patterns_checksum("collection") == "first"
        writer.put_patterns("collection", PATTERNS[1:], "second")
    assert empty.patterns("shipped") == PATTERNS and empty.patterns("collection") == PATTERNS[1:]
    assert checksum and empty.patterns_checksum("shipped") == checksum
    assert empty.patterns_checksum("collection") == "second"
