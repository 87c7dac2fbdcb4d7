import os
from pathlib import Path

import pytest

from propter.text.sources import find_sources


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [
        "a/log.txt",
        "a/deep/NOTE.MD",
        "a/pic.png",
        "a/.git/x.txt",
        "a/~$x.docx",
        "b/log.txt",
    ]:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("It rained.")


def names(*paths):
    return [source.name for source in find_sources(paths).sources]


def test_a_folder_gives_its_visible_files_and_counts_other_kinds():
    found = find_sources(["a/"])
    assert [(each.name, each.origin) for each in found.sources] == [
        ("deep/NOTE.MD", "a/deep/NOTE.MD"),
        ("log.txt", "a/log.txt"),
    ]
    assert (found.other_files, found.problems) == (1, [])


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        (["a/deep/NOTE.MD"], ["NOTE.MD"]),
        (["-"], ["stdin"]),
        (["*/*.txt"], ["a/log.txt", "b/log.txt"]),
        (["a/**"], ["deep/NOTE.MD", "log.txt"]),
        (["b", "b/log.txt", "./b"], ["log.txt"]),
        (["b", "a"], ["a/log.txt", "b/log.txt", "deep/NOTE.MD"]),
        (["a/log.txt", "b/log.txt"], ["a/log.txt", "b/log.txt"]),
    ],
)
def test_names(paths, expected):
    assert names(*paths) == expected


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("gone.txt", "no such file"),
        ("a/pic.png", "unknown extension"),
        ("*.pdf", "no file matches"),
    ],
)
def test_a_bad_path_is_named_and_the_rest_is_found(path, cause):
    found = find_sources([path, "b"])
    assert len(found.sources) == 1
    assert str(found.problems[0]).startswith(f"{path}: {cause}")


def test_odd_names_are_printable_and_distinct():
    Path("b/[draft] #1?.txt").write_text("x")
    assert names("b/[draft] #1?.txt") == ["[draft] #1?.txt"]
    for name in ("caf\u00e9.txt", "cafe\u0301.txt"):
        Path("b", name).write_text("x")
    assert len(set(names("b"))) == len(os.listdir("b"))


def test_links_in_a_circle_end():
    Path("b/again").symlink_to(Path("b").resolve())
    assert names("b") == ["log.txt"]
