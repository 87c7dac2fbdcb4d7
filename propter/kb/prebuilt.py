"""Long documents, rebuilt once by the writer. From the graph, each IRI costs a look-up on disk.

The catalogue names each one's file. Where that is missing or of no use, the graph is read.
"""

import io
import os
import pickle
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from typing import Any

from propter.text import annotations, document, rhetoric, spans, times
from propter.text.document import Document
from propter.version import VERSION

LEAST_WORDS = 10_000


class Prebuilt:
    def __init__(self, kb: Path) -> None:
        self._folder = kb / "index" / "documents"

    def put(self, rebuilt: Document) -> str:
        """Gives the name of a new file, so that readers of an older snapshot never take it."""
        name = f"{os.urandom(8).hex()}.{_stamp()}"
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / name).write_bytes(zlib.compress(pickle.dumps(rebuilt, protocol=5), 1))
        return name

    def get(self, name: str) -> Document | None:
        if not name.endswith(_stamp()):
            return None
        try:
            data = zlib.decompress((self._folder / os.path.basename(name)).read_bytes())
            found = _PlainData(io.BytesIO(data)).load()
        except (OSError, zlib.error, pickle.UnpicklingError, EOFError):
            return None
        return found if isinstance(found, Document) else None

    def keep_only(self, names: Iterable[str]) -> None:
        with suppress(FileNotFoundError):
            for name in set(os.listdir(self._folder)).difference(names):
                with suppress(PermissionError):  # in use, on Windows; a later writer tries again
                    (self._folder / name).unlink()


class _PlainData(pickle.Unpickler):
    """A knowledge base may come from anyone, so a file can name nothing but a document's parts."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in _classes():
            raise pickle.UnpicklingError(f"{module}.{name} is no part of a document")
        return _classes()[module, name]


@cache
def _classes() -> dict[tuple[str, str], type]:
    return {
        (module.__name__, name): each
        for module in (annotations, document, rhetoric, spans, times)
        for name, each in vars(module).items()
        if isinstance(each, type) and (is_dataclass(each) or issubclass(each, tuple))
    }


@cache
def _stamp() -> str:
    """Changes with the release, and with the fields of any part of a document."""
    fields = sorted((key, each.__match_args__) for key, each in _classes().items())  # type: ignore[attr-defined]
    return f"{zlib.crc32(repr((VERSION, fields)).encode()):08x}"
