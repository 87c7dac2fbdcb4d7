"""Keyword in context."""

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from propter.cli import cli
from propter.cli.concordance import concordance_lines
from propter.kb.concordance import ConcordanceLine
from propter.kb.errors import QueryError

AT = 'SELECT * {{ VALUES (?document ?start {}) {{ ("ferry.conllu" {}) }} }}'


@pytest.mark.parametrize(
    ("query", "keyword", "expected"),
    [
        ('SELECT ?w { ?w nif:lemma "storm" }', None, ["storm"]),
        ('SELECT ?w { ?w propter:form "dem" }', None, ["im"]),
        ("bridging", None, ["The ramp", "the filter"]),
        ("causal-links", "cause", ["a storm had hit the harbour"] * 2),
        (AT.format("?end", "4 12"), None, ["ferry to"]),
        (AT.format("", '"4"'), None, ["ferry"]),
    ],
)
def test_the_span_of_a_row(gold, query, keyword, expected):
    lines = gold.concordance(gold.query(query), keyword, context=9)
    assert [line.keyword for line in lines][: len(expected)] == expected
    for line in lines:
        text = gold.text(line.document).text
        assert line.left + line.keyword + line.right == text[max(line.start - 9, 0) : line.end + 9]


def test_a_result_without_spans(gold):
    assert gold.concordance(gold.query("SELECT ?w { ?w nif:lemma 'unicorn' }")) == []
    for query in ("lemmas", AT.format("?end", "4 9999")):
        with pytest.raises(QueryError, match="no spans"):
            gold.concordance(gold.query(query))
    with pytest.raises(QueryError, match="no column 'anafor'"):
        gold.concordance(gold.query("bridging"), "anafor")


def test_the_command(gold):
    options = ["--format", "concordance", "--width", "70", "--kb", str(gold.path)]
    result = CliRunner().invoke(cli, ["query", "words", "--param", "lemma=ferry", *options])
    assert result.stdout.splitlines() == [
        "ferry.conllu:4                      The  ferry  to Oban was cancelled",
        "ferry.conllu:131  air it on Monday. The  ferry  sailed again on Tuesd",
    ]


texts = st.text("ab \n\t\x1b\x9b\u202e渡轮é", max_size=60)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(texts, texts, texts, texts), max_size=4), st.integers(40, 120))
def test_lines_fit_and_align_and_hold_no_command(parts, width):
    lines = [ConcordanceLine(name, 0, 1, a, f"@{b}", c, {}) for name, a, b, c in parts]
    shown = list(concordance_lines(lines, width))
    assert len(shown) == len(lines)
    assert all(line.isprintable() and cell_len(line) <= width for line in shown)
    assert len({cell_len(line.partition("@")[0]) for line in shown}) <= 1
