"""Finds the files that paths, folders and globs stand for, and gives each a name of its own."""

import glob
import os
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path

from propter.errors import UnreadableInput
from propter.text.corpus_formats import CorpusFormat, corpus_format
from propter.text.formats import FORMATS, format_of

HIDDEN = (".", "~$", "__MACOSX")  # also Word's lock files and the litter of macOS archives


@dataclass(frozen=True)
class Source:
    name: str
    path: Path | None  # None is standard input
    origin: str  # the path to cite, as the user gave it
    corpus: CorpusFormat | None = None  # for an annotated file


@dataclass
class Found:
    sources: list[Source] = field(default_factory=list)
    problems: list[UnreadableInput] = field(default_factory=list)
    other_files: int = 0  # files of other kinds in folders and globs


STANDARD_INPUT = Source("stdin", None, "stdin")


def find_sources(paths: Iterable[str | Path]) -> Found:
    """The readable files under `paths`, each once, sorted by name. `-` is standard input."""
    finder = _Finder()
    for path in paths:
        finder.add_argument(os.fspath(path))
    pipes = {os.path.basename(s.origin) for s in finder.by_location.values() if s.corpus == "pdtb"}
    finder.found.problems += [  # the raw text of a PDTB file has no extension
        unknown_kind(_printable(path))
        for path in finder.unknown
        if os.path.basename(path) not in pipes
    ]
    named = _with_distinct_names(list(finder.by_location.values()))
    finder.found.sources = sorted(named, key=lambda source: source.name)
    return finder.found


def file_source(path: str | Path, name: str | None = None) -> Source:
    """The source for one file, by default under its file name."""
    origin = os.fspath(path)
    return Source(_printable(name or os.path.basename(origin)), Path(origin), _printable(origin))


def unknown_kind(origin: str) -> UnreadableInput:
    extension = os.path.splitext(origin)[1]
    cause = f"unknown extension {extension}" if extension else "unknown kind, with no extension"
    annotated = "and annotated corpora (.conllu .conll .rs3 .tml .ann ...)"
    return UnreadableInput(f"{origin}: {cause}; Propter reads {' '.join(FORMATS)}, {annotated}")


class _Finder:
    def __init__(self) -> None:
        self.found = Found()
        self.unknown: list[str] = []  # files that were named, of kinds that are not read
        self.by_location: dict[str, Source] = {}

    def add_argument(self, argument: str) -> None:
        if argument == "-":
            self.by_location[argument] = STANDARD_INPUT
        elif os.path.isdir(argument):
            self._add_folder(argument, "")
        elif os.path.exists(argument):
            if (corpus := corpus_format(argument, is_named=True)) or format_of(argument):
                self._add_file(argument, os.path.basename(argument), corpus)
            else:
                self.unknown.append(argument)
        elif glob.has_magic(argument):
            self._add_glob(argument)
        else:
            self._report(argument, "no such file or folder")

    def _add_glob(self, pattern: str) -> None:
        """Matches are named by their path under the pattern's fixed part."""
        root = Path(*takewhile(lambda part: not glob.has_magic(part), Path(pattern).parts))
        matches = sorted(glob.glob(pattern, recursive=True))
        if not matches:
            self._report(pattern, "no file matches this pattern")
        for match in matches:
            name = Path(match).relative_to(root).as_posix()
            if os.path.basename(match).startswith(HIDDEN):
                continue
            if not os.path.isdir(match):
                self._add_candidate(match, name)
            elif not pattern.endswith("**"):  # which lists the folder's files itself
                self._add_folder(match, "" if name == "." else name + "/")

    def _add_folder(self, folder: str, prefix: str) -> None:
        pending = [(folder, prefix)]
        visited = set()  # links may lead in a circle
        while pending:
            folder, prefix = pending.pop()
            location = os.path.realpath(folder)
            if location in visited:
                continue
            visited.add(location)
            try:
                names = sorted(os.listdir(folder), reverse=True)
            except OSError as error:
                self._report(folder, f"cannot be opened ({error.strerror})")
                continue
            for name in names:
                path = os.path.join(folder, name)
                if name.startswith(HIDDEN):
                    continue
                if os.path.isdir(path):
                    pending.append((path, f"{prefix}{name}/"))
                else:
                    self._add_candidate(path, prefix + name, location)

    def _add_candidate(self, path: str, name: str, real_folder: str | None = None) -> None:
        is_device_or_pipe = not os.path.isfile(path) and os.path.exists(path)
        if not is_device_or_pipe and ((corpus := corpus_format(path)) or format_of(name)):
            self._add_file(path, name, corpus, real_folder)
        else:
            self.found.other_files += 1

    def _add_file(
        self, path: str, name: str, corpus: CorpusFormat | None, real_folder: str | None = None
    ) -> None:
        folder, file_name = os.path.split(path)
        location = os.path.join(real_folder or os.path.realpath(folder), file_name)
        self.by_location.setdefault(location, replace(file_source(path, name), corpus=corpus))

    def _report(self, path: str, cause: str) -> None:
        self.found.problems.append(UnreadableInput(f"{_printable(path)}: {cause}"))


def _with_distinct_names(sources: list[Source]) -> list[Source]:
    """Files that share a name all take the folders above them into it, until they differ."""
    while True:
        uses = Counter(source.name for source in sources)
        longer = [_one_folder_up(each) if uses[each.name] > 1 else each for each in sources]
        if longer == sources:
            break
        sources = longer
    # What still collides differs only in how its characters are encoded.
    seen: Counter[str] = Counter()
    for index, source in enumerate(sources):
        seen[source.name] += 1
        if seen[source.name] > 1:
            sources[index] = replace(source, name=f"{seen[source.name]}/{source.name}")
    return sources


def _one_folder_up(source: Source) -> Source:
    if source.path is None:
        return source
    parts = Path(os.path.abspath(source.path)).parts[1:]
    return replace(source, name=_printable("/".join(parts[-source.name.count("/") - 2 :])))


def _printable(path: str) -> str:
    """File names may hold bytes that are not UTF-8, and macOS decomposes their accents."""
    return unicodedata.normalize("NFC", os.fsencode(path).decode("utf-8", "backslashreplace"))
