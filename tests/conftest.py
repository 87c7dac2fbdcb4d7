from collections.abc import Iterator
from pathlib import Path

import pytest

import propter


@pytest.fixture(scope="session", autouse=True)
def no_users_knowledge_base() -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PROPTER_KB", raising=False)
        yield


@pytest.fixture(scope="session")
def repository() -> Path:
    return Path(__file__).parents[1]


@pytest.fixture(scope="session")
def notes(repository: Path, tmp_path_factory: pytest.TempPathFactory) -> propter.KnowledgeBase:
    """The example notes, ingested with the shipped weights. Only for reading."""
    knowledge_base = propter.open(tmp_path_factory.mktemp("notes"))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(repository)
        assert not knowledge_base.ingest("notes/").problems
    return knowledge_base


@pytest.fixture
def here(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
