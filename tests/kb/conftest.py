from pathlib import Path

import pytest

from propter.kb.base import Graphs

from .samples import harbour, stored


@pytest.fixture
def empty(tmp_path: Path) -> Graphs:
    return Graphs(tmp_path / "kb")


@pytest.fixture(scope="session")
def graphs(tmp_path_factory: pytest.TempPathFactory) -> Graphs:
    """Two copies of the harbour document. Only for reading."""
    return stored(tmp_path_factory.mktemp("kb"), harbour(), harbour("other.txt"))
