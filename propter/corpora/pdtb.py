"""Relations of the Penn Discourse Treebank: its files of pipes, and GUM's `PDTB=` field."""

import re
from pathlib import Path
from typing import NamedTuple

from propter.corpora.files import Malformed, read_text
from propter.text.annotations import Annotation, Slot
from propter.text.document import DiscourseRelation, Document, Span
from propter.text.moving import cover, trimmed
from propter.text.plain import laid_out

KINDS = ("Explicit", "Implicit", "AltLex", "AltLexC", "EntRel", "NoRel", "Hypophora")
STATED = ("Explicit", "AltLex", "AltLexC")
PDTB2_COLUMNS = 48
# The columns of the connective's span, of its wording, of the senses, and of both arguments.
LAYOUTS = {2: (3, 9, (11, 12, 13, 14), 22, 32), 3: (1, 7, (8, 9, 11, 12), 14, 20)}


class Relation(NamedTuple):
    """As the corpus gives it. Each argument, and the connective, may have several parts."""

    kind: str
    senses: list[str]
    wording: str  # of the connective; for an implicit one, the annotator's
    connective: list[Span]
    first: list[Span]
    second: list[Span]

    def simplified(self, sense: str) -> DiscourseRelation:
        """An argument in several parts is taken whole; of such a connective, the first part."""
        is_stated = self.kind in STATED
        return DiscourseRelation(
            "explicit" if is_stated else "implicit",
            sense,
            cover(self.first),
            cover(self.second),
            self.connective[0] if is_stated and self.connective else None,
        )


def word_ranges(document: Document, written: str) -> list[Span]:
    """The spans of "2-8,12", which counts the document's words from 1. Raises `ValueError`."""
    spans = []
    for part in written.split(",") if written not in ("_", "") else ():
        match = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 0 < first <= last <= len(document.words):
            raise ValueError(f"{part!r} is no range of the {len(document.words):,} words")
        spans.append(Span(document.words[first - 1].span.start, document.words[last - 1].span.end))
    return spans


def field_relations(document: Document, field: str) -> list[Relation]:
    """Of GUM's `PDTB=Explicit:Temporal.Synchronous:as:34:39-45:35-38;...`. Raises `ValueError`."""
    relations = []
    for written in filter(None, field.split(";")):
        if written.count(":") < 5:
            raise ValueError(f"{written!r} is not TYPE:SENSE:CONNECTIVE:WORDS:ARG1:ARG2")
        kind, sense, *wording, connective, first, second = written.split(":")
        spans = (word_ranges(document, each) for each in (connective, first, second))
        relations.append(Relation(kind, [sense], ":".join(wording), *spans))
    return relations


def add_relations(document: Document, relations: list[Relation], source: str) -> None:
    """Each is also an annotation, which keeps its type, its wording and the gaps in its spans."""
    document.sources |= {"relations": source, "annotations": source}
    for number, each in enumerate(relations, 1):
        senses = [sense_name(sense) for sense in each.senses or [each.kind]]
        if each.first and each.second and each.kind != "NoRel":
            document.relations += map(each.simplified, senses)
        slots = [Slot("sense", sense) for sense in senses]
        slots += [Slot("connective", each.wording)] * (each.wording not in ("", "_"))
        slots += [Slot("Arg1", target=span) for span in each.first]
        slots += [Slot("Arg2", target=span) for span in each.second]
        document.annotations.append(Annotation(f"pdtb{number}", each.kind, each.connective, slots))


def sense_name(written: str) -> str:
    kinds = {kind.lower(): kind for kind in KINDS}
    return kinds.get(written.lower()) or ".".join(map(str.capitalize, written.split(".")))


def read_pipes(path: Path, text_path: Path, encoding: str | None = None) -> Document:
    """A file of version 2 or 3, with its raw text. A line end counts as one character."""
    document = laid_out(path.stem, read_text(text_path, encoding))
    relations = []
    for number, line in enumerate(read_text(path, encoding).split("\n"), 1):
        try:
            relations += [_pipe_relation(document.text, line.strip())] if line.strip() else []
        except ValueError as problem:
            raise Malformed(path, number, str(problem)) from None
    add_relations(document, relations, "pdtb")
    return document


def _pipe_relation(text: str, line: str) -> Relation:
    cells = line.split("|")
    connective, wording, senses, first, second = LAYOUTS[2 if len(cells) == PDTB2_COLUMNS else 3]
    if len(cells) <= second:
        raise ValueError(f"{len(cells)} columns, where the PDTB has 34 or 48")
    if cells[0] not in KINDS:
        raise ValueError(f"{cells[0]!r} is no type of relation")

    def spans(written: str) -> list[Span]:
        found = []
        for part in filter(None, written.split(";")):
            match = re.fullmatch(r"(\d{1,10})\.\.(\d{1,10})", part)
            if not match or not int(match[1]) <= int(match[2]) <= len(text):
                raise ValueError(f"{part!r} is no span of a text of {len(text):,} characters")
            found.append(trimmed(text, Span(int(match[1]), int(match[2]))))
        return [span for span in found if span.start < span.end]

    given = list(dict.fromkeys(cells[column] for column in senses if cells[column]))
    ranges = (spans(cells[column]) for column in (connective, first, second))
    return Relation(cells[0], given, cells[wording], *ranges)
