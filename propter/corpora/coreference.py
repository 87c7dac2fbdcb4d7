"""Coreference corpora for measuring: LitBank, GAP and WinoBias."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

from propter.corpora.conll import read_parts, spaced_document
from propter.corpora.gum import read_chains
from propter.text.document import Block, Document, Span, Word


class PronounCase(NamedTuple):
    """A pronoun, and phrases that it does or does not refer to."""

    document: Document
    pronoun: Span
    candidates: dict[Span, bool]


def paragraph(name: str, text: str) -> Document:
    return Document(name, text, [Block("paragraph", Span(0, len(text)))])


def read_litbank(data: Path, split: str) -> list[tuple[Document, list[list[Span]]]]:
    """Each text with its words and sentences, and its chains, singletons too."""
    paths = sorted((data / "litbank" / split / "coref_conll").glob("*.conll"))
    return [read_novel(path) for path in paths]


def read_novel(path: Path) -> tuple[Document, list[list[Span]]]:
    """The corpus marks no paragraphs, and its quotations run over sentences: all is one block."""
    part = next(read_parts(path))._replace(name=path.stem)
    document = spaced_document(path, part, 3)
    document.words, document.lines = [Word(word.span) for word in document.words], []
    fields = [row.cells[-1] for sentence in part.sentences for row in sentence]
    return document, [[span for span, _ in chain] for chain in read_chains(document, fields)]


def read_gap(data: Path, split: str) -> list[PronounCase]:
    def span(row: dict[str, str], column: str) -> Span:
        start = int(row[f"{column}-offset"])
        return Span(start, start + len(row[column]))

    cases = []
    for path in sorted((data / "gap" / split).glob("*.tsv")):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                names = {span(row, name): row[f"{name}-coref"] == "TRUE" for name in "AB"}
                document = paragraph(row["ID"], row["Text"])
                cases.append(PronounCase(document, span(row, "Pronoun"), names))
    return cases


def read_winobias(data: Path, split: str, part: str) -> list[PronounCase]:
    """`part` is such as `pro_stereotyped_type1`. Brackets mark the person, then the pronoun."""
    cases = []
    for line in (data / "winobias" / split / f"{part}.txt.{split}").read_text("utf-8").splitlines():
        number, _, marked = line.partition(" ")
        person, pronoun, *_ = (
            Span(found.start() - 2 * before, found.end() - 2 * before - 2)
            for before, found in enumerate(re.finditer(r"\[[^]]*\]", marked))
        )
        document = paragraph(number, re.sub(r"[][]", "", marked))
        cases.append(PronounCase(document, pronoun, {person: True}))
    return cases
