import textwrap

import pytest

from propter.text.plain import read_plain

STORY = (
    "The morning ferry was cancelled on Tuesday. A storm had torn the ramp from the pier, and "
    "Captain Reid would not sail. Dr. Moore of Oban Marine inspected Berth Two at 10:30 and found "
    "that every bolt had sheared. Repairs took a week."
)


def texts(text):
    document = read_plain("note", text)
    return [document[block.span] for block in document.blocks]


@pytest.mark.parametrize("width", [40, 55, 72, 80, 100])
@pytest.mark.parametrize("case", [str, str.upper])
def test_a_hard_wrap_ends_no_sentence(width, case):
    assert all(block.endswith(".") for block in texts(textwrap.fill(case(STORY), width)))


@pytest.mark.parametrize(
    "lines",
    [
        ["Harbour report", STORY, STORY],
        ["Summary", "The ferry was cancelled."],
        ["10:02 pump stopped", "10:05 alarm raised", "10:30 pump restarted"],
        ["Owner: Ada Byron", "Severity: high", "Status: closed"],
    ],
)
def test_lines_that_are_blocks(lines):
    assert texts("\n".join(lines)) == lines


def test_structure_and_lines(outline):
    text = "Storm damage\n====\n\nWe lost:\n- the ramp, which\n  sank\n2) a crane\n\n== Cost ==\n"
    document = read_plain("note", text)
    assert document.text == text
    assert document.title == "Storm damage"
    assert outline(document) == [
        "heading: Storm damage",
        "paragraph: We lost:",
        "item: the ramp, which\n  sank",
        "item: a crane",
        "heading: Cost",
    ]
    assert document.line_at(text.index("sank")) == 6


def test_text_is_stored_in_one_form(files):
    document = files.read("note.txt", '\ufeffThe cafe\u0301 shut 🌧.\r\nIt\x00rained\x07"a\\b".\r')
    assert document.text == 'The caf\u00e9 shut 🌧.\nIt rained "a\\b".\n'


def test_terminal_colours_are_dropped():
    assert texts("\x1b[31mThe pump failed.\x1b[0m") == ["The pump failed."]


def test_a_very_long_sentence_is_one_block():
    assert len(texts(textwrap.fill("and the rain fell " * 2500))) == 1
