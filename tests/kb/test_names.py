import os
from pathlib import Path

import pytest

from propter import PropterError
from propter.kb.names import one_document, whole_file
from propter.kb.records import DocumentRecord

FILES = {
    "a/ferry.md": "in/a/ferry.md",
    "b/ferry.md": "in/b/ferry.md",
    "two  spaces.txt": "in/two  spaces.txt",
    "a/log.csv/1": "in/a/log.csv",
    "a/log.csv/2024/2": "in/a/log.csv",
    "b/log.csv/1": "in/b/log.csv",
    "renamed/7": "rows.jsonl",
    "renamed/8": "rows.jsonl",
}


@pytest.fixture
def records(here: Path) -> dict[str, DocumentRecord]:
    os.makedirs("in/a")
    return {
        name: DocumentRecord(name, origin=origin, path=os.path.realpath(origin))
        for name, origin in FILES.items()
    }


def test_any_path_of_its_file_names_a_document(records):
    for path in ("./in/a/ferry.md", "in/../in/a/ferry.md", os.path.abspath("in/a/ferry.md")):
        assert one_document(records, path) == "a/ferry.md"


def test_a_name_may_be_copied_from_a_table(records):
    assert one_document(records, "two spaces.txt") == "two  spaces.txt"


def test_a_file_stands_for_its_rows(records):
    for given in ("a/log.csv", "in/a/log.csv", "./in/a/log.csv"):
        assert whole_file(records, given) == ["a/log.csv/1", "a/log.csv/2024/2"]
    assert whole_file(records, "renamed") == ["renamed/7", "renamed/8"]
    with pytest.raises(PropterError, match=r"fits 2 documents\. Name one: a/log.csv/1"):
        one_document(records, "a/log.csv")


@pytest.mark.parametrize("given", ["ferry", "1", "a", "in/a", "", "x\0/y"])
def test_nothing_else_stands_for_several(records, given):
    with pytest.raises(PropterError):
        whole_file(records, given)
