"""GUM: syntax, entities, discourse units, RST and the GDTB relations, from its CoNLL-U files.

Coreference chains are OntoGUM's, which join only mentions of the very same thing.
"""

import re
from pathlib import Path

from propter.corpora.brackets import bracketed
from propter.corpora.conll import read_parts
from propter.corpora.discourse_fields import read_units
from propter.corpora.examples import Example, Probe
from propter.corpora.pdtb import field_relations
from propter.corpora.treebank import Treebank, read_treebank
from propter.text.document import Document, Entity, Mention, Span
from propter.text.moving import head_of

NON_COMMERCIAL_GENRES = {"essay", "fiction", "letter", "podcast", "whow"}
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


def annotate(treebank: Treebank, ontogum: Path) -> Example:
    document = treebank.document
    document.sources |= {"units": "gum", "relations": "gdtb"}
    fields = [row["misc"] or {} for row in treebank.rows]
    example = Example(document)
    add_units(example, [each.get("Discourse", "") for each in fields])
    for chain in read_chains(document, [each.get("Entity") or "" for each in fields]):
        example.probes += [Probe("mention", kind, span, span) for span, kind in chain]
    rows = [row.cells for part in read_parts(ontogum) for rows in part.sentences for row in rows]
    if len(rows) == len(document.words):
        chains = read_chains(document, [row[-1] for row in rows])
        example.chains = [[span for span, _ in chain] for chain in chains]
    document.relations = [
        relation.simplified(relation.senses[0])
        for each in fields
        for relation in field_relations(document, each.get("PDTB", ""))
        if relation.first and relation.second and not relation.kind.startswith("AltLex")
        if relation.connective or relation.kind != "Explicit"
    ]
    return example


def add_units(example: Example, fields: list[str]) -> None:
    units = read_units(example.document, fields)
    example.document.units = [unit.span for unit in units.values()]
    example.probes += [
        Probe("rhetoric", unit.relation.partition("-")[0], unit.span, units[unit.parent].span)
        for unit in units.values()
        if unit.parent
    ]


def read_chains(document: Document, fields: list[str]) -> list[list[tuple[Span, str]]]:
    """Each entity's mentions with their types, from one field of brackets a word."""
    cells = zip((word.span for word in document.words), fields, strict=True)
    chains = bracketed(cells, lambda label: label.partition("-")[0], strict=False)
    return [
        [(span, label.partition("-")[2].partition("-")[0]) for span, label in chain]
        for chain in chains.values()
    ]
