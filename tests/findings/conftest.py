from collections.abc import Callable
from pathlib import Path

import pytest

import propter


@pytest.fixture(scope="package")
def incidents(repository: Path, tmp_path_factory: pytest.TempPathFactory) -> propter.KnowledgeBase:
    """The example reports. Only for reading."""
    knowledge_base = propter.open(tmp_path_factory.mktemp("incidents"))
    assert not knowledge_base.ingest(repository / "examples/incidents").problems
    return knowledge_base


@pytest.fixture(scope="package")
def stored(tmp_path_factory: pytest.TempPathFactory) -> Callable[..., propter.KnowledgeBase]:
    """Makes a knowledge base of some texts, by their names."""

    def store(texts: dict[str, str]) -> propter.KnowledgeBase:
        folder = tmp_path_factory.mktemp("texts")
        for name, text in texts.items():
            (folder / f"{name}.txt").write_text(text, "utf-8")
        knowledge_base = propter.open(tmp_path_factory.mktemp("kb"))
        assert not knowledge_base.ingest(folder).problems
        return knowledge_base

    return store
