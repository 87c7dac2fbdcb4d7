import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

import propter

from .samples import DBPEDIA, PREFIXES, TEXTS, WIKIDATA
from .server import Server


@pytest.fixture(scope="package")
def ingested(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Path]:
    texts = tmp_path_factory.mktemp("texts")
    for name, text in TEXTS.items():
        (texts / name).write_text(text, encoding="utf-8")
    with propter.temporary() as knowledge_base:
        assert not knowledge_base.ingest(texts).problems
        yield knowledge_base.path


@pytest.fixture
def kb(ingested: Path, tmp_path: Path) -> Iterator[propter.KnowledgeBase]:
    with propter.open(shutil.copytree(ingested, tmp_path / "kb")) as knowledge_base:
        yield knowledge_base


@pytest.fixture
def catalogue(tmp_path: Path) -> Callable[..., Path]:
    def write(turtle: str, name: str = "catalogue.ttl") -> Path:
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(PREFIXES + turtle, encoding="utf-8")
        return path

    return write


@pytest.fixture
def server(request: pytest.FixtureRequest, monkeypatch: pytest.MonkeyPatch) -> Iterator[Server]:
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("PROPTER_CONTACT", "me@example.org")
    with Server(PREFIXES + {"dbpedia": DBPEDIA}.get(getattr(request, "param", ""), WIKIDATA)) as it:
        yield it
        it.shutdown()


@pytest.fixture
def pauses(monkeypatch: pytest.MonkeyPatch) -> list[float]:
    """The client's pauses, which move its clock on and take no time."""
    import time
    from types import SimpleNamespace

    taken: list[float] = []
    clock = SimpleNamespace(
        time=lambda: time.time() + sum(taken), monotonic=time.monotonic, sleep=taken.append
    )
    for module in ("client", "cache"):
        monkeypatch.setattr(f"propter.linking.{module}.time", clock)
    return taken


def linked(kb: propter.KnowledgeBase) -> dict[str, str]:
    """From each linked wording to the end of its identity's IRI."""
    rows = kb._graphs.select("SELECT * { [] propter:wording ?wording ; propter:identity ?iri }")
    return {row["wording"]: row["iri"].rpartition("/")[2] for row in rows}


def facts(kb: propter.KnowledgeBase, iri: str) -> set[tuple[str, object]]:
    rows = kb._graphs.select(f"SELECT * {{ <{iri}> ?property ?value }}")
    return {(row["property"].rpartition("#")[2], row["value"]) for row in rows}
