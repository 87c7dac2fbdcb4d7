"""RST trees in the brackets of the RST Discourse Treebank (`.dis`)."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from propter.corpora.files import Malformed, read_text
from propter.text.document import Block, Document, Span
from propter.text.rhetoric import Constituent, Nuclearity

_PIECE = re.compile(
    r"""\s*(?:
      \(\s*(?P<node>Root|Nucleus|Satellite)\b
    | \(\s*(?:span|leaf|prom)\s[\d\s]*\)
    | \(\s*rel2par\s+(?P<relation>[^()\s]+)\s*\)
    | \(\s*text\s+_!(?P<text>.*?)_!\s*\)
    | (?P<close>\))
    | //TT_ERR
    | (?P<other>\S+))""",
    re.VERBOSE,
)
NUCLEARITIES: dict[str, Nuclearity] = {
    "Root": "root",
    "Nucleus": "nucleus",
    "Satellite": "satellite",
}
NEW_PARAGRAPH = "<P>"


@dataclass
class _Open:
    nuclearity: Nuclearity
    first_unit: int
    relation: str = "span"
    children: list[Nuclearity] = field(default_factory=list)


def read_dis(path: Path, encoding: str | None = None) -> Document:
    """The text is the units, joined by a space, or by an empty line after `<P>`."""
    source = read_text(path, encoding).rstrip()
    document = Document("", "", sources={"units": "dis", "rhetoric": "dis"})
    texts: list[str] = []
    stack: list[_Open] = []
    nodes: dict[tuple[int, int], _Open] = {}  # by their units; of an only child, its parent stays

    def fault(offset: int, cause: str) -> Malformed:
        return Malformed(path, source.count("\n", 0, offset) + 1, cause)

    for piece in _PIECE.finditer(source):
        if piece["node"] and (piece["node"] == "Root") == (not stack):
            stack.append(_Open(NUCLEARITIES[piece["node"]], len(texts)))
        elif piece["node"] or piece["other"] or not stack:
            raise fault(piece.end(), f"{piece[0].strip()[:30]!r} does not belong here")
        elif piece["relation"]:
            stack[-1].relation = piece["relation"]
        elif piece["text"] is not None:
            if len(texts) > stack[-1].first_unit or not _words(piece["text"]):
                raise fault(piece.end(), "a leaf must have one text, with words in it")
            texts.append(piece["text"])
        elif piece["close"]:
            node = stack.pop()
            if len(texts) == node.first_unit or (node.children and "nucleus" not in node.children):
                raise fault(piece.end(), "the node that ends here has neither text nor nucleus")
            nodes[node.first_unit, len(texts) - 1] = node
            for parent in stack[-1:]:
                parent.children.append(node.nuclearity)
    if stack or not texts:
        raise fault(len(source), "the file ends before its tree does")
    _lay_out(document, texts)
    for (first, last), node in sorted(nodes.items(), key=lambda each: (each[0][0], -each[0][1])):
        span = Span(document.units[first].start, document.units[last].end)
        document.rhetoric.append(Constituent(span, node.nuclearity, node.relation))
    return document


def _words(text: str) -> str:
    return " ".join(text.replace(NEW_PARAGRAPH, " ").split())


def _lay_out(document: Document, texts: list[str]) -> None:
    parts: list[str] = []
    end, opens = 0, True
    for text in texts:
        parts += ["" if not parts else "\n\n" if opens else " ", _words(text)]
        unit = Span(end + len(parts[-2]), end := end + len(parts[-2]) + len(parts[-1]))
        start = unit.start if opens else document.blocks.pop().span.start
        document.blocks.append(Block("paragraph", Span(start, end)))
        document.units.append(unit)
        opens = text.rstrip().endswith(NEW_PARAGRAPH)
    document.text = "".join(parts)
