import io

import pytest

from propter.text.read import ReadOptions, read_source
from propter.text.sources import STANDARD_INPUT


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_spreadsheet(files, delimiter):
    row = '7|"It fell,\nand sank."|25/12/2023|Oban'
    table = f"\ufeffIncidents|||\r\n\r\nID|Text|Date|Site\r\n{row}\r\n|||"
    document = files.read("log.csv", table.replace("|", delimiter))
    assert (document.name, document.text) == ("log.csv/7", "It fell,\nand sank.")
    assert (document.date, document.metadata) == ("2023-12-25", {"Site": "Oban"})
    assert document.line_at(0) == 4


def test_options_name_the_fields(files):
    row = '{"key": 3, "story": "It sank.", "day": "2024-03-05T10:00", "crew": [1], "x": null}'
    document = files.read("log.jsonl", row, text_field="story", id_field="key", date_field="day")
    assert (document.name, document.date) == ("log.jsonl/3", "2024-03-05")
    assert document.metadata == {"crew": "[1]"}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("{oops", "not valid JSON"),
        ("[1]", "not a JSON object"),
        ('{"id": 2}', "no field 'text'"),
        ('{"text": " "}', "empty"),
        ('{"id": 1, "text": "Again."}', "already that of line 1"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_is_read(files, row, cause):
    rows = f'{{"id": 1, "text": "It fell."}}\n{row}\n{{"text": "It sank."}}'
    first, problem, last = files.results("log.jsonl", rows)
    assert (first.name, last.name) == ("log.jsonl/1", "log.jsonl/line-3")
    assert "log.jsonl, line 2" in str(problem)
    assert cause in str(problem)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("story,site\nIt sank.,Oban\nIt fell.,Mull", "--text-field (found: story, site)"),
        ("id,text\n1,It fell, then sank.", "3 fields under a header of 2"),
        ('id,text\n1,"It fell\n2,It sank', "check its quotes"),
        ("id,text\n", "no rows"),
    ],
)
def test_a_bad_table(files, table, cause):
    assert cause in files.problem("log.csv", table)


def test_an_ambiguous_date_is_never_guessed(files):
    table = "text,date\nIt sank.,01/02/2024"
    assert "YYYY-MM-DD" in files.problem("log.csv", table, date_field="date")
    document = files.read("log.csv", table)
    assert (document.date, document.metadata) == (None, {"date": "01/02/2024"})


@pytest.mark.parametrize(("data", "field"), [(b"It sank.", None), (b'{"t": "It sank."}', "t")])
def test_standard_input(monkeypatch, data, field):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    [document] = read_source(STANDARD_INPUT, ReadOptions(text_field=field))
    assert document.text == "It sank."
