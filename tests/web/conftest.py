import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest

import propter

from .servers import ODD_NAME, ODD_TEXT, Server, serving


@pytest.fixture(scope="package")
def kb(repository: Path, tmp_path_factory: pytest.TempPathFactory) -> propter.KnowledgeBase:
    """Only for reading."""
    folder = tmp_path_factory.mktemp("web")
    files = shutil.copytree(repository / "notes", folder / "files")
    (files / ODD_NAME).write_text(ODD_TEXT, encoding="utf-8")
    knowledge_base = propter.open(folder / "kb")
    assert not knowledge_base.ingest(files).problems
    return knowledge_base


@pytest.fixture(scope="package")
def server(kb: propter.KnowledgeBase) -> Iterator[Server]:
    """With every default."""
    with serving(kb.path) as running:
        yield running


@pytest.fixture(scope="package")
def small(kb: propter.KnowledgeBase, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """On a copy, with low limits, and writing allowed."""
    copy = shutil.copytree(kb.path, tmp_path_factory.mktemp("copy") / "kb")
    limits = ["--timeout", "3", "--max-memory", "150", "--max-result", "1", "--max-queries", "2"]
    with serving(copy, "--allow-writing", "--allow-host", "propter.test", *limits) as running:
        yield running
