import csv
import json

import pytest
from click.testing import CliRunner

import propter
from propter.cli import cli
from propter.reasoners.summary import summarise
from propter.text.document import Block

from .test_graph import stored
from .trees import FERRY, document_of

OUTAGE = "2024-03-05-checkout-outage.txt"


def texts(document, sentences=None, words=None):
    return [nucleus.text for nucleus in summarise(document, sentences, words)]


def over(nucleus, satellite):
    return [("nucleus", "span", nucleus), ("satellite", "elaboration-additional", satellite)]


def test_the_nucleus_is_chosen_and_the_order_of_the_text_kept():
    first, second = "Gulls sat on the long grey wall.", "The ferry was cancelled."
    document = document_of(over(first, second))
    assert texts(document, 1) == [first]
    first, second = "Gulls sat on it.", "The ferry was cancelled for the whole of that day."
    document = document_of([("satellite", "background", first), ("nucleus", "span", second)])
    assert texts(document, 1) == [second]
    assert [(each.text, each.rank) for each in summarise(document, 5, None)] == [
        (first, 2),
        (second, 1),
    ]


def test_a_claim_keeps_its_source_and_words_limit_the_length():
    document = document_of(FERRY)
    claim = "The port said that the ferry was cancelled."
    assert texts(document, words=1) == texts(document, words=15) == [claim]
    assert len(texts(document, words=16)) == 2
    assert texts(document, sentences=1, words=16) == [claim]


@pytest.mark.parametrize("aside", ["*Figures are from the port.", "All times are in local time."])
def test_footnotes_and_time_zones_are_passed_over(aside):
    said = "The ferry was cancelled."
    assert texts(document_of(over(aside, said))) == [said]


def test_headings_questions_and_repeats_are_passed_over():
    said = "The ferry was cancelled."
    document = document_of(over("News of the port.", over("Why is it so?", over(said, said))))
    title, *rest = document.sentences
    body = rest[0]._replace(end=rest[-1].end)
    document.blocks = [Block("heading", title, 1), Block("paragraph", body)]
    assert texts(document) == [said]


def test_a_text_of_scraps_still_has_a_summary():
    assert texts(document_of(over("Down.", "Up.")), 1) == ["Down."]


def test_every_quote_is_a_whole_sentence(notes):
    nuclei = notes.summary(sentences=2)
    assert {each.document for each in nuclei} == {record.name for record in notes.docs()}
    for each in nuclei:
        document = notes.text(each.document)
        assert (each.start, each.end) in document.sentences
        assert document.text[each.start : each.end] == each.text


def test_bad_requests(notes, tmp_path):
    with pytest.raises(propter.PropterError, match="at least 1"):
        notes.summary(words=0)
    document = document_of(FERRY)
    document.rhetoric = []
    stored(tmp_path, document)
    with pytest.raises(propter.PropterError, match="propter enrich"):
        propter.open(tmp_path).summary()


def test_the_command(notes):
    def run(*arguments):
        command = ["summary", "--kb", str(notes.path), *arguments]
        return CliRunner().invoke(cli, command, catch_exceptions=False)

    records = json.loads(run(OUTAGE, "-n", "2", "--format", "json").stdout)
    assert sorted(each["rank"] for each in records) == [1, 2]
    assert all(each["line"] for each in records)
    rows = csv.DictReader(run("--doc", OUTAGE, "--format", "csv").stdout.splitlines())
    assert [row["document"] for row in rows] == [OUTAGE] * 3
    assert records[0]["text"].split()[-1] in run(OUTAGE).stdout
    assert run().stdout.startswith("document")
    nothing = run("--since", "2999")
    assert (nothing.exit_code, nothing.stdout) == (0, "")
    assert "No document" in nothing.stderr
