"""The `.rels` files of the DISRPT shared tasks: relations between numbered words."""

import re
from bisect import bisect_right
from collections import defaultdict
from pathlib import Path

from propter.corpora.files import Malformed, read_text
from propter.corpora.pdtb import KINDS, Relation, add_relations, word_ranges
from propter.text.annotations import Annotation, Slot
from propter.text.document import Document, Span

NEEDED = ("doc", "unit1_toks", "unit2_toks", "dir", "label")
PDTB_CLASSES = ("comparison.", "contingency.", "expansion.", "temporal.")
SOURCE = "corpus:disrpt"
_CONNECTIVE = re.compile(r"(?:Conn|Seg)=([BI])-[Cc]onn")


def add_rels(path: Path, documents: list[Document], encoding: str | None) -> None:
    """Rows in the PDTB's scheme become discourse relations; others stay annotations."""
    header, *lines = read_text(path, encoding).split("\n")
    names = header.strip().split("\t")
    if lacking := [name for name in NEEDED if name not in names]:
        raise Malformed(path, 1, f"the header lacks {', '.join(lacking)}")
    by_name = {document.name: document for document in reversed(documents)}
    found: dict[str, list[Relation]] = defaultdict(list)
    for number, line in enumerate(lines, 2):
        if not line.strip():
            continue
        cells = line.strip().split("\t")
        try:
            if len(cells) != len(names):
                raise ValueError(f"{len(cells)} columns, where the header has {len(names)}")
            row = dict(zip(names, cells, strict=True))
            name = row["doc"] if row["doc"] in by_name else ""  # the text may name no document
            if name not in by_name:
                raise ValueError(f"the text has no document {row['doc']!r}")
            found[name].append(_relation(by_name[name], row))
        except ValueError as problem:
            raise Malformed(path, number, str(problem)) from None
    senses = [each.senses[0].lower() for relations in found.values() for each in relations]
    is_pdtb = 2 * sum(sense.startswith(PDTB_CLASSES) for sense in senses) > len(senses)
    for name, relations in found.items():
        if not is_pdtb:
            _add_annotations(by_name[name], relations)
        elif "relations" not in by_name[name].sources:
            add_relations(by_name[name], _as_in_pdtb(by_name[name], relations), SOURCE)


def _relation(document: Document, row: dict[str, str]) -> Relation:
    """Its first argument is the one that the arrow leaves: in RST, the satellite."""
    if row["dir"] not in ("1>2", "1<2"):
        raise ValueError(f"dir is {row['dir']!r}, not 1>2 or 1<2")
    units = [word_ranges(document, row[f"unit{number}_toks"]) for number in (1, 2)]
    first, second = units if row["dir"] == "1>2" else reversed(units)
    kind = {each.lower(): each for each in KINDS}.get(row.get("rel_type", "").lower(), "Implicit")
    senses = (row.get("orig_label") or row["label"]).split(";")
    return Relation(kind, senses, "", [], first, second)


def _as_in_pdtb(document: Document, relations: list[Relation]) -> list[Relation]:
    """The arrow does not tell which is Arg2: the unit with the connective, or else the later."""
    connectives: dict[int, Span] = {}  # by their starts
    start = 0
    for word in document.words:
        if tag := _CONNECTIVE.search(word.misc):
            start = word.span.start if tag[1] == "B" else start
            connectives[start] = Span(start, word.span.end)
    starts = [sentence.start for sentence in document.sentences]
    found = []
    for each in relations:
        first, second = sorted([each.first, each.second])
        connective = None
        if each.kind == "Explicit" and first and second:
            is_joined = bisect_right(starts, first[0].start) == bisect_right(
                starts, second[0].start
            )
            if is_joined and first[0].start in connectives and second[0].start not in connectives:
                first, second = second, first
            connective = connectives.get(second[0].start)
        found.append(
            each._replace(first=first, second=second, connective=[connective] if connective else [])
        )
    return found


def _add_annotations(document: Document, relations: list[Relation]) -> None:
    document.sources.setdefault("annotations", SOURCE)
    for each in relations:
        slots = [Slot("source", target=span) for span in each.first]
        slots += [Slot("target", target=span) for span in each.second]
        key = f"rel{len(document.annotations) + 1}"
        document.annotations.append(Annotation(key, ";".join(each.senses), [], slots))
