"""The folder of a knowledge base: its manifest and its writer's lock."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from propter.kb.errors import KnowledgeBaseBusy, MissingKnowledgeBase, UnusableKnowledgeBase
from propter.kb.store import is_iri

FORMAT_VERSION = 2  # 1 has shorter rows in its catalogue, and no graphs that go with a document
DEFAULT_BASE = "https://example.org/propter/"

MANIFEST = "propter-kb.json"
_DRAFT = MANIFEST + ".new"
_LOCK = "writer.lock"


def missing(path: Path) -> MissingKnowledgeBase:
    return MissingKnowledgeBase(
        f"There is no knowledge base in {path}. `propter ingest PATH` makes one, "
        "and --kb DIR names another."
    )


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    """Turn a failure to read the files of a knowledge base into a message."""
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError, RuntimeError) as error:
        raise UnusableKnowledgeBase(
            f"The knowledge base in {path} is damaged or cannot be read: {error}"
        ) from error


@contextmanager
def reporting_write_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnusableKnowledgeBase(
            f"Cannot write the knowledge base in {path}: {error.strerror or error}"
        ) from error


def stored_base(path: Path, wanted: str | None) -> str | None:
    """The base IRI of the knowledge base in `path`; None where there is room to make one."""
    with reporting_damage(path):
        if not path.exists():
            return None
        entries = set(os.listdir(path)) if path.is_dir() else {path.name}
        if path.is_dir() and entries <= {_LOCK, _DRAFT}:
            return None
        if MANIFEST not in entries:
            raise UnusableKnowledgeBase(
                f"{path} is neither a knowledge base nor an empty folder. Name another with --kb."
            )
        manifest = json.loads((path / MANIFEST).read_text(encoding="utf-8"))
        if manifest["format"] > FORMAT_VERSION:
            raise UnusableKnowledgeBase(
                f"The knowledge base in {path} has format {manifest['format']}, and this version "
                f"of Propter reads up to {FORMAT_VERSION}. Upgrade Propter."
            )
        base = str(manifest["base"])
    if wanted is not None and normal_base(wanted) != base:
        raise UnusableKnowledgeBase(
            f"The knowledge base in {path} has the base IRI {base}, which cannot change to "
            f"{wanted}. Ingest into a new one."
        )
    return base


def normal_base(base: str) -> str:
    normal = base if base.endswith(("/", ":")) else base + "/"
    if re.search("[#?]", base) or not is_iri(normal):
        raise UnusableKnowledgeBase(
            f"{base!r} cannot be a base IRI: give an absolute one without '#' or '?', "
            f"such as {DEFAULT_BASE}"
        )
    return normal


@contextmanager
def locked(path: Path, wanted_base: str | None) -> Iterator[str]:
    """Hold the writer's lock, creating the knowledge base if need be. Yields its base IRI."""
    from filelock import FileLock, Timeout  # slow to import, and readers do without it

    # Every refusal comes before the first write.
    base = stored_base(path, wanted_base) or normal_base(wanted_base or DEFAULT_BASE)
    lock = FileLock(path / _LOCK, blocking=False)
    with reporting_write_failure(path):
        path.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise KnowledgeBaseBusy(
                f"Another process is writing to the knowledge base in {path}. "
                "Try again when it has finished; reading works meanwhile."
            ) from None
    try:
        existing = stored_base(path, wanted_base)  # another writer may have come and gone
        if existing is None:
            with reporting_write_failure(path):
                _write_manifest(path, base)
        yield existing or base
    finally:
        lock.release()


def raise_format(path: Path) -> None:
    """Before anything is published: an earlier release then refuses what it would misread."""
    manifest = json.loads((path / MANIFEST).read_text(encoding="utf-8"))
    if manifest["format"] < FORMAT_VERSION:
        _write_manifest(path, manifest["base"])


def _write_manifest(path: Path, base: str) -> None:
    write_durably(path / _DRAFT, json.dumps({"format": FORMAT_VERSION, "base": base}))
    (path / _DRAFT).replace(path / MANIFEST)


def write_durably(file: Path, text: str) -> None:
    with file.open("w", encoding="utf-8") as stream:
        stream.write(text)
        stream.flush()
        os.fsync(stream.fileno())
