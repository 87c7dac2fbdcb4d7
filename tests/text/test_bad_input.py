import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from propter.errors import UnreadableInput
from propter.text.read import read_file


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", " \n\n", "empty"),
        ("a.html", "<script>run()</script>", "empty"),
        ("a.txt", bytes(range(256)), "binary"),
        ("a.md", bytes(100), "binary"),
        ("a.txt", "Fine.\nThe café shut.".encode("cp1252"), "not UTF-8 text (line 2)"),
        ("a.txt", "It sank.".encode("utf-16"), "--encoding utf-16"),
        ("a.jsonl", '[\n{"text": "It sank."}\n]', "not JSON Lines"),
        ("a.rtf", "It sank.", "unknown extension .rtf"),
        ("a.html", "<div>" * 500 + "Deep", "nested more than"),
        ("a.md", ">" * 500 + " Deep", "nested more than"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_each_problem_names_its_cause(files, name, content, cause):
    assert cause in files.problem(name, content)


def test_encoding_option(files):
    assert files.read("a.txt", "Café".encode("cp1252"), encoding="cp1252").text == "Café"
    assert "not ascii" in files.problem("a.txt", "Café", encoding="ascii")
    assert "unknown encoding" in files.problem("a.txt", "Café", encoding="klingon")


def test_size_limit(files, monkeypatch):
    monkeypatch.setattr("propter.text.read.MAX_DOCUMENT_BYTES", 5)
    assert "over the limit" in files.problem("a.txt", "It sank.")


def test_read_file_raises(tmp_path):
    with pytest.raises(UnreadableInput, match="no such file"):
        read_file(tmp_path / "gone.txt")


@pytest.mark.parametrize(
    "text",
    [
        "Die Fähre fiel aus, weil ein Sturm die Rampe von der Mole gerissen hatte.",
        "Le ferry a été annulé parce que la tempête avait arraché la rampe.",
        "El ferri fue cancelado porque una tormenta había arrancado la rampa.",
        "De veerboot werd geschrapt omdat een storm de brug had vernield.",
        "DIE FÄHRE FIEL AUS, WEIL EIN STURM DIE RAMPE ZERSTÖRT HATTE.",
        "Паром отменили, потому что шторм сорвал трап.",
        "渡轮停航了，因为暴风雨毁坏了跳板。",
    ],
)
def test_other_languages_are_refused(files, text):
    assert "not English" in files.problem("a.txt", text)


@pytest.mark.parametrize(
    "text",
    [
        "Ok",
        "42",
        "ENGINE QUIT ON FINAL. PILOT LANDED IN FIELD NEAR EL PASO.",
        "10:02 db-1 OOMKilled\n10:03 pod restart x3\n10:09 rollback ok",
        "Flights: Los Angeles, La Paz, Las Vegas, El Paso, Rio de Janeiro, Des Moines",
        "The sign said 渡轮停航了，请明天再来 and so we left.",
        "Locales missing: de, en, es, el, la",
    ],
)
def test_terse_english_is_read(files, text):
    assert files.read("a.txt", text).text == text


FRAGMENTS = [
    *("\n", "\n\n", "\r\n", " ", "\t", "    ", "- ", "1. ", "# ", "= ", "> ", "---\n", "```", "`"),
    *(":::{note}\n", "!!! note", "|", "|-|\n", "[^1]", ": ", "[a](b)", "![", "*", "<p>", "<pre>"),
    *(
        "<br>",
        "<td>",
        "<!--",
        "-->",
        "&#0;",
        "&#13;",
        "\\",
        '"',
        ",",
        "text\n",
        "The ramp",
        "sank.",
    ),
    *('{"text": "', '"}\n', "\\ud800", "10:02 ", "e\u0301", "🌧", "\x00", "\u2028", "•"),
]


@pytest.mark.parametrize("extension", ["txt", "md", "html", "csv", "jsonl"])
@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), min_size=5, max_size=40))
def test_any_text_gives_sound_documents_or_problems(files, extension, fragments):
    for document in files.results(f"any.{extension}", "".join(fragments)):
        if isinstance(document, UnreadableInput):
            continue
        assert not any(
            unicodedata.category(c) in ("Cc", "Cs") for c in set(document.text) - {*"\n\t"}
        )
        for block in document.blocks:
            assert document[block.span] == document[block.span].strip() != ""
            assert document.line_at(block.span.start)
        assert all(one.span.end <= other.span.start for one, other in pairwise(document.blocks))
        assert all(one.offset < other.offset for one, other in pairwise(document.lines))
