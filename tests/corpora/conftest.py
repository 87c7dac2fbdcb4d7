import shutil
from pathlib import Path

import pytest

import propter


@pytest.fixture
def corpus(repository: Path, here: Path) -> Path:
    """A copy of the example corpus, in the working directory."""
    return shutil.copytree(repository / "examples" / "corpus", here / "corpus")


@pytest.fixture
def empty(here: Path) -> propter.KnowledgeBase:
    return propter.open(here / "kb")
