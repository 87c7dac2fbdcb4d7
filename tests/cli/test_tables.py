from propter.cli.tables import print_table


def test_columns_stay_in_line_after_a_long_cell(capsys):
    print_table(["title", "words"], [["long " * 20 + "title", 1], [None, 2]])
    assert {line.rindex(" ") for line in capsys.readouterr().out.splitlines()} == {106}


def test_wide_characters_and_marks_are_measured_as_shown(capsys):
    print_table(["name", "n"], [["日本語", 1], ["x\u0301", 2]])
    assert capsys.readouterr().out == "name    n\n日本語  1\nx\u0301       2\n"


def test_a_whole_text_is_neither_cut_nor_padded_to(capsys):
    print_table(["text", "n"], [["x" * 5000, 1], ["short", 2]])
    assert capsys.readouterr().out.splitlines() == ["text   n", "x" * 5000 + "  1", "short  2"]
