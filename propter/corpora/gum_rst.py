"""GUM's RST trees over the words of its CoNLL-U files, with the headings that those mark."""

import re
from collections.abc import Iterator
from pathlib import Path

from propter.corpora.discourse_fields import read_units
from propter.corpora.gum import NON_COMMERCIAL_GENRES, gum_files
from propter.corpora.rst import read_rs3
from propter.corpora.treebank import read_treebank
from propter.text.document import Block, Document, Span

_BLOCK = re.compile(r"^# newpar_block = (.*)$", re.MULTILINE)


def read_gum_trees(data: Path, split: str) -> Iterator[Document]:
    """Training leaves out the genres whose texts may not be used commercially."""
    for path in gum_files(data, split):
        if split != "train" or path.stem.split("_")[1] not in NON_COMMERCIAL_GENRES:
            yield _read(path, data / "gum" / split / "rs4" / f"{path.stem}.rs4")


def _read(treebank: Path, trees: Path) -> Document:
    document, rows, *_ = next(read_treebank(treebank))
    fields = [(row["misc"] or {}).get("Discourse") or "" for row in rows]
    document.units = [unit.span for unit in read_units(document, fields).values()]
    spaced = read_rs3(trees)  # its text has a space between any two words
    pairs = list(zip(spaced.units, document.units, strict=True))
    offsets = {old: new for units in pairs for old, new in zip(*units, strict=True)}
    document.rhetoric = [
        node._replace(span=Span(offsets[node.span.start], offsets[node.span.end]))
        for node in spaced.rhetoric
    ]
    document.sources |= {"units": "gum", "rhetoric": "gum"}
    written = treebank.read_text("utf-8").strip().split("\n\n")
    markup = {
        sentence.start: " ".join(_BLOCK.findall(lines))
        for sentence, lines in zip(document.sentences, written, strict=True)
    }
    document.blocks = [_block(span, markup[span.start]) for _, span, _ in document.blocks]
    return document


def _block(span: Span, markup: str) -> Block:
    tags = {element.split()[0] for element in markup.split(" | ") if element}
    if "head" in tags:
        return Block("heading", span, 1)
    return Block("item" if "item" in tags else "paragraph", span)
