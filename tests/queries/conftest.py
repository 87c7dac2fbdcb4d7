from pathlib import Path

import pytest

import propter


@pytest.fixture(scope="package")
def gold(repository: Path, tmp_path_factory: pytest.TempPathFactory) -> propter.KnowledgeBase:
    """The example corpus with its gold layers alone. Only for reading."""
    knowledge_base = propter.open(tmp_path_factory.mktemp("gold"))
    assert not knowledge_base.ingest(repository / "examples" / "corpus", gold_only=True).problems
    return knowledge_base
