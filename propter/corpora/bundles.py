"""Gathers the files that may hold layers of the same documents, without reading them through."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from propter.text.corpus_formats import ANNOTATION_FOLDER, corpus_format, without_extension
from propter.text.formats import format_of
from propter.text.sources import Source

_SOURCE_FILE = re.compile(rb"#\s*source_sent_id\s*=\s*\S+\s+\S+\s+(\S+)")


class Bundle:
    """Files with one name but for folder and extension, with their stand-off files."""

    def __init__(self) -> None:
        self.files: dict[str, Source] = {}  # by real path
        self.texts: dict[str, str] = {}  # for a stand-off file, the real path of its text
        self.given: set[str] = set()  # those that the user asked for


def bundled(sources: list[Source], stored: Iterable[Source]) -> tuple[list[Source], list[Bundle]]:
    """Gives the ordinary files, and bundles of the others.

    `stored` are the files of annotated documents that were ingested before: they join in.
    """
    earlier = defaultdict(list)
    for source in stored:
        earlier[_stem(source)].append(source)
    if not earlier and not any(source.corpus for source in sources):
        return sources, []
    bundles: dict[str, Bundle] = defaultdict(Bundle)
    for source in sources:
        if source.corpus:
            _add(bundles, source)
    ordinary = []
    for source in sources:
        stem = _stem(source)
        is_text = source.path and format_of(source.origin) == "text"
        if not source.corpus and not (is_text and (stem in bundles or stem in earlier)):
            ordinary.append(source)
        else:
            bundle = _add(bundles, source)
            bundle.given.add(location(source))
            bundle.files[location(source)] = source
    for stem in list(bundles):
        for source in earlier[stem]:
            if source.path and source.path.is_file():
                bundle = _add(bundles, source)
                if location(source) not in bundle.given:  # it keeps its name
                    bundle.files[location(source)] = source
    return ordinary, list(bundles.values())


def location(source: Source) -> str:
    folder, name = os.path.split(source.path or "")
    return os.path.join(os.path.realpath(folder), name)


def _stem(source: Source) -> str:
    """`wsj_0600.out.dis` and `a.txt.ann` go with `wsj_0600` and `a`."""
    return without_extension(without_extension(os.path.basename(source.path or ""))).removesuffix(
        ".out"
    )


def _add(bundles: dict[str, Bundle], source: Source) -> Bundle:
    text = _text_of(source)
    bundle = bundles[_stem(text or source)]
    bundle.files.setdefault(location(source), source)
    if text:
        bundle.texts[location(source)] = location(text)
        bundle.files.setdefault(location(text), text)
    return bundle


def _text_of(source: Source) -> Source | None:
    path = next((each for each in _candidates(source) if each.is_file()), None)
    if path is None or source.path is None or path == source.path:
        return None
    if os.path.basename(source.name) == source.path.name:
        name = posixpath.join(posixpath.dirname(source.name), path.name)
    else:  # the user chose it
        name = source.name
    kind = corpus_format(str(path)) if source.corpus in ("propositions", "disrpt") else None
    return Source(name, path, os.path.normpath(path), kind)


def _candidates(source: Source) -> Iterator[Path]:
    """Where the text of a stand-off file may be, the likeliest first."""
    if source.path is None:
        return
    path, stem = source.path, without_extension(source.path.name)
    match source.corpus:
        case "brat":
            yield path.with_name(f"{stem}.txt")
        case "pdtb":
            names = (path.name, f"{stem}.txt", stem)
            yield from (folder / name for folder in _raw_folders(path.parent) for name in names)
            yield from (path.with_name(name) for name in names if name != path.name)
        case "disrpt":
            for folder in (path.parent, *_folders_beside(path.absolute().parent)):
                yield from (folder / f"{stem}{extension}" for extension in (".conllu", ".tok"))
        case "propositions":
            if path.is_file() and os.access(path, os.R_OK):
                with path.open("rb") as stream:
                    named = _SOURCE_FILE.search(stream.read(4096))
                if named:
                    yield path.parent / posixpath.basename(named[1].decode(errors="replace"))
            yield path.with_name(f"{stem}.conllu")
            yield path.with_name(f"{stem.replace('-up-', '-ud-')}.conllu")
            if len(beside := list(path.parent.glob("*.conllu"))) == 1:
                yield beside[0]


def _raw_folders(folder: Path) -> Iterator[Path]:
    """For `gold/00`, `raw/00`; and for `gdtb_gold`, `gdtb_raw`."""
    parts = (folder if ANNOTATION_FOLDER.search(str(folder)) else folder.absolute()).parts
    for at in reversed(range(len(parts))):
        if ANNOTATION_FOLDER.search(parts[at]):
            yield Path(*parts[:at], ANNOTATION_FOLDER.sub("raw", parts[at]), *parts[at + 1 :])


def _folders_beside(folder: Path) -> list[Path]:
    return sorted(folder.parent.glob("*/"))
