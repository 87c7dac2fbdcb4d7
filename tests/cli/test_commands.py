import json
import os
from pathlib import Path

import pytest

FERRY = "Why was the ferry cancelled?"
PUMP = "The pump stopped because its fuse had blown."


def test_help_starts_with_the_main_commands(run):
    listed = run("--help").stdout.partition("Commands:\n")[2].splitlines()
    assert [line.split()[0] for line in listed[:3]] == ["ingest", "why", "query"]


def test_why_as_json(on_notes):
    reply = json.loads(on_notes("why", FERRY, "--doc", "harbour", "--json").stdout)
    assert (reply["question"], reply["status"]) == (FERRY, "answered")
    answer, text = reply["answers"][0], on_notes("show", "harbour", "--text").stdout
    assert text[answer["cause"]["start"] : answer["cause"]["end"]] == answer["cause"]["text"]


def test_every_line_of_questions_gets_a_reply(on_notes):
    requests = [{"question": FERRY}, {"question": FERRY, "doc": "nowhere"}, {"question": 7}, []]
    lines = b"\n".join([*(json.dumps(each).encode() for each in requests), b"{", b"", b"\xff"])
    result = on_notes("why", "--questions", "-", "--json", input=lines)
    first, *rest = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, first["status"], len(rest)) == (0, "answered", 6)
    assert all(each["status"] == "error" and each["message"] for each in rest)
    assert rest[0]["question"] == FERRY and rest[0]["answers"] == []
    assert rest[3]["message"].startswith("Line 5: Not valid JSON at column 2 ")
    assert [each["message"] for each in rest[4:]] == [
        "Line 6: The line is empty.",
        "Line 7: Not UTF-8 text.",
    ]


def test_paths_are_stored_only_with_kb(run):
    Path("pump.txt").write_text(PUMP)
    Path("asked.jsonl").write_text('{"question": "Why did the pump stop?", "doc": "pump"}\n')
    asking = ("why", "--questions", "asked.jsonl", "pump.txt", "missing.txt")
    result = run(*asking, env={"PROPTER_KB": "kb"})
    assert "fuse" in result.stdout and "missing.txt: no such file" in result.stderr
    assert result.exit_code == 1 and sorted(os.listdir()) == ["asked.jsonl", "pump.txt"]
    run(*asking, "--kb", "kb")
    assert "pump.txt" in run("docs", env={"PROPTER_KB": "kb"}).stdout


def test_ingest_names_what_it_left_out(run):
    Path("pump.txt").write_text(PUMP)
    Path("empty.txt").touch()
    result = run("ingest", ".")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "empty.txt: the file is empty" in result.stderr and "1 added" in result.stderr
    assert run("remove", "pump").exit_code == 0
    assert json.loads(run("docs", "--format", "json").stdout) == []
    assert "No such event" in run("why", "Why did the pump stop?").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["why"], 2, "Give QUESTION"),
        (["why", "?"], 1, "no words"),
        (["why", "Why", "was", "that"], 1, "needs quotes"),
        (["why", FERRY, "--doc", "nowhere"], 1, "no document named"),
        (["why", "--questions", "-", "-"], 2, "Standard input"),
        (["why", FERRY, "--doc", "Harbor"], 1, "Did you mean 'harbour.md'?"),
        (["why", "./", FERRY], 2, "before the paths"),
        (["why", FERRY, "--questions", "-"], 1, "every argument is a path"),
        (["ingest", "-"], 1, "standard input is empty"),
        (["query", "causal-links", "--param", "document=nowhere"], 1, "no document named"),
        (["export", "--output", "notes.rdf"], 1, "Choose one of"),
        (["query", "SELECT ?x {"], 1, "line 1"),
        (["query", "DROP ALL"], 1, "Error"),
        (["query", "documents", "--format", "turtle"], 1, "Choose one of"),
        (["query", "documents", "--param", "document"], 2, "NAME=VALUE"),
        (["export", "--format", "png"], 1, "Choose one of"),
        (["export", "--output", "no/such/folder.nq"], 1, "Cannot write"),
    ],
)
def test_a_mistake_gets_a_message(on_notes, arguments, status, message):
    result = on_notes(*arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_parameters_have_types(on_notes):
    sparql = "SELECT ?a ?b ?c ?d { ?g propter:name 'harbour.md' OPTIONAL { ?a ?b ?c, ?d } }"
    parameters = ["a=<urn:a>", "b=<urn:b>", "c=7", 'd="7"']
    result = on_notes("query", sparql, "--format", "tsv", *(f"--param={p}" for p in parameters))
    assert result.stdout.splitlines()[1].split("\t") == ["<urn:a>", "<urn:b>", "7", '"7"']


def test_a_named_query_takes_a_short_name(on_notes):
    rows = on_notes("query", "sentences", "--param", "document=harbour").stdout.splitlines()[1:]
    assert {row.split()[0] for row in rows} == {"harbour.md"}


def test_only_the_spreadsheet_format_changes_a_formula(on_notes):
    sparql = 'SELECT ("=1+1" AS ?text) (-1 AS ?number) {}'
    assert on_notes("query", sparql, "--format", "csv").stdout.split()[1] == "=1+1,-1"
    assert on_notes("query", sparql, "--format", "spreadsheet").stdout.split()[1] == "'=1+1,-1"


def test_show_prints_the_chosen_layers(on_notes):
    shown = on_notes("show", "harbour", "--layer", "units").stdout
    assert "The morning ferry was cancelled on Tuesday.  (line 3)\n  units" in shown
    assert "  roles" not in shown and "  roles" in on_notes("show", "harbour").stdout


def test_markup_and_escapes_stay_text(run):
    run("ingest", "-", "--name", "\x1b[31m[bold]pump", input=PUMP)
    for arguments in (["docs"], ["query", "documents"], ["why", "Why did the pump stop?"]):
        assert r"\x1b[31m[bold]pump" in run(*arguments, color=True).stdout
