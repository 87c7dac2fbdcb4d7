"""Mentions with the catalogue entry that each stands for: GUM's, and the set of namesakes."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from propter.corpora.coreference import paragraph
from propter.corpora.gum import read_chains
from propter.corpora.treebank import read_treebank
from propter.text.document import Document, Entity, Mention, Span
from propter.text.moving import head_of

WIKIPEDIA = "https://en.wikipedia.org/wiki/"
NAMESAKES = "https://example.org/namesakes/"

# The eighth field of an opening bracket is the title, with its own hyphens and brackets escaped.
_TITLED = re.compile(r"\((\d+)(?:-[^-()]*){6}-([^()]+)")
_MARKED = re.compile(r"\[([^]|]+)\|([^]]*)\]")


class Identified(NamedTuple):
    document: Document
    identities: dict[Span, str | None]  # None for a stranger, which must stay unlinked


def gum_titles(data: Path) -> dict[str, str]:
    """Every Wikipedia title that GUM links to, by its IRI."""
    lines = (data / "gum" / "wiki_map.tab").read_text("utf-8").splitlines()
    titles = [line.partition("\t")[0] for line in lines if line and not line.startswith("#")]
    return {_article(title): unquote(title).replace("_", " ") for title in titles}


def read_gum_identities(path: Path) -> Identified:
    """One file with its own entities. The identities are keyed by the heads of the mentions."""
    document, rows, _ = next(read_treebank(path))
    fields = [(row["misc"] or {}).get("Entity") or "" for row in rows]
    titles = {number: title for field in fields for number, title in _TITLED.findall(field)}
    # A chain's number takes the place of its type, which is how it comes back from `read_chains`.
    numbered = [re.sub(r"\((\d+)-", r"(\1-\1_", field) for field in fields]
    identities: dict[Span, str | None] = {}
    for chain in read_chains(document, numbered):
        number, _, entity_type = chain[0][1].partition("_")
        mentions = sorted(Mention(span, head_of(document, span)) for span, _ in chain)
        document.entities.append(Entity(entity_type, mentions))
        if number in titles:
            identities |= {mention.head: _article(titles[number]) for mention in mentions}
    document.sources["entities"] = "gum"
    return Identified(document, identities)


def read_namesakes(path: Path) -> list[Identified]:
    """One text a line. `[Portland|portland-maine]` marks a mention, `[Portland|]` a stranger."""
    texts = []
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        identities: dict[Span, str | None] = {}
        for found in _MARKED.finditer(line):
            start = len(_MARKED.sub(r"\1", line[: found.start()]))
            span = Span(start, start + len(found[1]))
            identities[span] = NAMESAKES + found[2] if found[2] else None
        texts.append(Identified(paragraph(str(number), _MARKED.sub(r"\1", line)), identities))
    return texts


def _article(title: str) -> str:
    return WIKIPEDIA + quote(unquote(title))
