"""CoNLL-U and CoNLL-U Plus, line by line. Nothing is normalised, so all can be written back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from propter.corpora.files import Malformed, read_text

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(len(COLUMNS))
_NUMBER = "(?:0|[1-9][0-9]{0,8})"
_ID = re.compile(rf"{_NUMBER}(?:[-.]{_NUMBER})?")
_HEAD = re.compile(rf"{_NUMBER}|_")


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]  # the ten standard columns, then any others


@dataclass
class Sentence:
    columns: tuple[str, ...]  # as the file has them
    comments: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    @cached_property
    def words(self) -> list[Row]:
        return [row for row in self.rows if row.cells[ID].isdigit()]

    @cached_property
    def metadata(self) -> dict[str, str]:
        return comment_fields(self.comments)

    @property
    def document_id(self) -> str | None:
        """Empty where the sentence opens a document that has no name."""
        keys = ("newdoc id", "newdoc_id", "newdoc")
        return next((self.metadata[key] for key in keys if key in self.metadata), None)


def comment_fields(comments: list[str]) -> dict[str, str]:
    pairs = (comment[1:].partition("=") for comment in comments)
    return {key.strip(): value.strip() for key, _, value in pairs}


def misc_fields(misc: str) -> dict[str, str]:
    parts = misc.strip().split("|")
    return dict(part.partition("=")[::2] for part in parts) if parts != ["_"] else {}


def cell_order(columns: tuple[str, ...]) -> tuple[str, ...]:
    """The names of a row's cells, for a file with these columns."""
    return (*COLUMNS, *(name for name in columns if name not in COLUMNS))


def read_sentences(path: Path, encoding: str | None = None) -> Iterator[Sentence]:
    """Columns beyond those that are named, as in Universal Propositions 1, are kept too."""
    sentence = Sentence(COLUMNS)
    number = 0
    for number, line in enumerate([*read_text(path, encoding).split("\n"), ""], 1):
        if not line.strip():
            if sentence.rows:
                _check(path, sentence)
                yield sentence
                sentence = Sentence(sentence.columns)
        elif not line.startswith("#"):
            sentence.rows.append(_row(path, number, line, sentence.columns))
        elif sentence.rows:
            raise Malformed(path, number, "a comment within a sentence; is a blank line missing?")
        else:
            sentence.comments.append(line)
            if declared := comment_fields([line]).get("global.columns"):
                sentence.columns = tuple(declared.split())
                if "ID" not in sentence.columns:
                    raise Malformed(path, number, "global.columns lacks ID")
    if sentence.comments:
        raise Malformed(path, number - 2, "the file ends in comments, with no sentence after them")


def read_documents(path: Path, encoding: str | None = None) -> Iterator[list[Sentence]]:
    """The sentences of each document. A file without `# newdoc` is one."""
    sentences: list[Sentence] = []
    for sentence in read_sentences(path, encoding):
        if sentences and sentence.document_id is not None:
            yield sentences
            sentences = []
        sentences.append(sentence)
    if sentences:
        yield sentences


def _row(path: Path, number: int, line: str, columns: tuple[str, ...]) -> Row:
    cells = line.split("\t")
    if len(cells) < len(columns):
        cause = f"{len(cells)} of {len(columns)} columns (they are parted by tabs)"
        raise Malformed(path, number, cause)
    if "" in cells[: len(columns)]:
        raise Malformed(path, number, f"{columns[cells.index('')]} is empty; write _ for no value")
    if columns != COLUMNS:
        named = dict(zip(columns, cells, strict=False))
        cells = [named.get(name, "_") for name in cell_order(columns)] + cells[len(columns) :]
    if not _ID.fullmatch(cells[ID]):
        raise Malformed(path, number, f"{cells[ID]!r} is no ID")
    if not _HEAD.fullmatch(cells[HEAD]):
        raise Malformed(path, number, f"HEAD is {cells[HEAD]!r}, not a word's number")
    if not cells[FORM].strip() and cells[ID].isdigit():
        raise Malformed(path, number, "FORM is blank")
    return Row(number, tuple(cells))


def row_order(row_id: str) -> tuple[int, int]:
    """A multiword token stands before its first word, and an empty node after its word."""
    number, _, part = row_id.replace("-", ".-").partition(".")
    return int(number), int(part or 0)


def _check(path: Path, sentence: Sentence) -> None:
    count, last, covered, before = len(sentence.words), 0, 0, (0, 0)
    if not count:
        raise Malformed(path, sentence.rows[0].line, "a sentence with no word")
    for line, cells in sentence.rows:
        number, part = order = row_order(cells[ID])
        fits = number == (last if part > 0 else last + 1) and order > before
        if part < 0:
            fits, covered = fits and covered < number < -part <= count, -part
        if not fits or (not part and not cells[ID].isdigit()):
            raise Malformed(path, line, f"ID {cells[ID]} does not fit after word {last}")
        last, before = number if not part else last, order
        if cells[HEAD] != "_" and int(cells[HEAD]) > count:
            raise Malformed(path, line, f"HEAD is {cells[HEAD]}, in a sentence of {count} words")
    heads = [0, *(int(row.cells[HEAD].replace("_", "0")) for row in sentence.words)]
    reached_from = [-1] + [0] * count
    for first in range(1, count + 1):
        word = first
        while not reached_from[word]:
            reached_from[word], word = first, heads[word]
        if reached_from[word] == first:
            raise Malformed(path, sentence.words[word - 1].line, "the heads form a cycle")
