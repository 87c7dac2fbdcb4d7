"""GUM: syntax, entities, discourse units, RST and the GDTB relations, from its CoNLL-U files.

Coreference chains are OntoGUM's, which join only mentions of the very same thing.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from pathlib import Path

from propter.corpora.examples import Example, Probe
from propter.corpora.treebank import Treebank, read_treebank
from propter.text.document import DiscourseRelation, Document, Entity, Mention, Span

NON_COMMERCIAL_GENRES = {"essay", "fiction", "letter", "podcast", "whow"}
BRACKET = re.compile(r"\((\d+)(?:-(\w+)[^()]*)?(\))?|(\d+)\)")
RHETORIC = re.compile(r"(\w+)[^:]*:(\d+)(?:->(\d+))?")
TRANSITION = re.compile(r"^# transition = (.+)$", re.MULTILINE)


def read_gum(data: Path, split: str) -> list[Example]:
    """Training leaves out the genres whose texts may not be used commercially."""
    return [
        annotate(treebank, data / "ontogum" / split / f"{path.stem}.conll")
        for path in gum_files(data, split)
        if split != "train" or path.stem.split("_")[1] not in NON_COMMERCIAL_GENRES
        for treebank in read_treebank(path)
    ]


def gum_files(data: Path, split: str) -> list[Path]:
    return sorted((data / "gum" / split / "dep").glob("*.conllu"))


def read_entities(path: Path) -> tuple[Document, list[str]]:
    """One file with entities in GUM's own scheme, and the transition of each sentence."""
    document, rows, _ = next(read_treebank(path))
    fields = [(row["misc"] or {}).get("Entity") or "" for row in rows]
    document.sources["entities"] = "gum"
    document.entities = [
        Entity(chain[0][1], sorted(Mention(span, head_of(document, span)) for span, _ in chain))
        for chain in read_chains(document, fields)
    ]
    return document, TRANSITION.findall(path.read_text("utf-8"))


def head_of(document: Document, span: Span) -> Span:
    """The first word that depends on none within the span, punctuation last."""
    start, end = (bisect_left(document.words, at, key=lambda word: word.span.start) for at in span)
    tops = [word for word in document.words[start:end] if not start <= word.head < end]
    return min(tops, key=lambda word: word.upos == "PUNCT").span


def annotate(treebank: Treebank, ontogum: Path) -> Example:
    document = treebank.document
    document.sources |= {"units": "gum", "relations": "gdtb"}
    fields = [row["misc"] or {} for row in treebank.rows]
    example = Example(document)
    add_units(example, [each.get("Discourse") for each in fields])
    for chain in read_chains(document, [each.get("Entity") or "" for each in fields]):
        example.probes += [Probe("mention", kind, span, span) for span, kind in chain]
    rows = [line.split("\t") for line in ontogum.read_text("utf-8").splitlines() if "\t" in line]
    if len(rows) == len(document.words):
        chains = read_chains(document, [row[-1] for row in rows])
        example.chains = [[span for span, _ in chain] for chain in chains]
    for each in fields:
        for relation in filter(None, (each.get("PDTB") or "").split(";")):
            add_relation(document, relation)
    return example


def add_units(example: Example, fields: list[str | None]) -> None:
    words = example.document.words
    found = {at: match for at, each in enumerate(fields) if (match := RHETORIC.match(each or ""))}
    units = {
        match[2]: Span(words[start].span.start, words[end - 1].span.end)
        for (start, match), end in zip(found.items(), [*list(found)[1:], len(words)], strict=True)
    }
    example.document.units = list(units.values())
    example.probes += [
        Probe("rhetoric", match[1], units[match[2]], units[match[3]])
        for match in found.values()
        if match[3]
    ]


def read_chains(document: Document, fields: list[str]) -> list[list[tuple[Span, str]]]:
    """Each entity's mentions with their types, from one field of brackets a word."""
    opened: dict[str, list[tuple[int, str]]] = defaultdict(list)
    chains: dict[str, list[tuple[Span, str]]] = defaultdict(list)
    for word, field in zip(document.words, fields, strict=True):
        for opening, entity_type, closes, closing in BRACKET.findall(field):
            if opening:
                opened[opening].append((word.span.start, entity_type))
            if (closes or closing) and opened[entity := opening or closing]:
                start, entity_type = opened[entity].pop()
                chains[entity].append((Span(start, word.span.end), entity_type))
    return list(chains.values())


def add_relation(document: Document, field: str) -> None:
    """An argument in several parts is taken whole; of such a connective, the first part."""

    def cover(words: str) -> Span:
        numbers = [int(number) - 1 for number in re.findall(r"\d+", words)]
        return Span(document.words[min(numbers)].span.start, document.words[max(numbers)].span.end)

    kind, sense, *_, connective, first, second = field.split(":")
    explicit = kind == "Explicit"
    anchors = (first, second, connective) if explicit else (first, second)
    if kind.startswith("AltLex") or not all(words[:1].isdigit() for words in anchors):
        return
    document.relations.append(
        DiscourseRelation(
            "explicit" if explicit else "implicit",
            sense,
            cover(first),
            cover(second),
            cover(connective.split(",")[0]) if explicit else None,
        )
    )
