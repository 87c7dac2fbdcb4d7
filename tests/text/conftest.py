from collections.abc import Callable
from pathlib import Path

import pytest

from propter.errors import UnreadableInput
from propter.text.document import Document
from propter.text.read import ReadOptions, read_source
from propter.text.sources import file_source


class Files:
    """Saves content under a file name, and reads it back."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def results(
        self, name: str, content: str | bytes, **options: str
    ) -> list[Document | UnreadableInput]:
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_source(file_source(path), ReadOptions(**options)))

    def read(self, name: str, content: str | bytes, **options: str) -> Document:
        [document] = self.results(name, content, **options)
        assert isinstance(document, Document), document
        return document

    def problem(self, name: str, content: str | bytes, **options: str) -> str:
        [problem] = self.results(name, content, **options)
        assert isinstance(problem, UnreadableInput)
        assert str(problem).startswith(str(self.folder / name))
        return str(problem).removeprefix(str(self.folder / name))


@pytest.fixture(scope="session")
def files(tmp_path_factory: pytest.TempPathFactory) -> Files:
    return Files(tmp_path_factory.mktemp("files"))


@pytest.fixture(scope="session")
def outline() -> Callable[[Document], list[str]]:
    """Each block as `kind: text`."""
    return lambda document: [f"{block.kind}: {document[block.span]}" for block in document.blocks]
