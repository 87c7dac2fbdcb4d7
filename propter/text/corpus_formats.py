"""Tells annotated files from others: by extension, or by their opening where that is shared."""

import os
import re
from typing import Literal

from propter.text.formats import FORMATS

# Where files of one document give the same layer, the earlier format here has the say.
CorpusFormat = Literal[
    "conllu",
    "conll",
    "tok",
    "framenet",
    "nif",
    "timeml",
    "brat",
    "pdtb",
    "rs3",
    "dis",
    "propositions",
    "disrpt",
]
CORPUS_FORMATS: dict[str, CorpusFormat] = {
    ".conllu": "conllu",
    ".conllup": "conllu",
    ".conll": "conll",
    ".gold_conll": "conll",
    ".auto_conll": "conll",
    ".v4_gold_conll": "conll",
    ".v4_auto_conll": "conll",
    ".pipe": "pdtb",
    ".pdtb": "pdtb",
    ".rels": "disrpt",
    ".rs3": "rs3",
    ".rs4": "rs3",
    ".dis": "dis",
    ".tml": "timeml",
    ".nif": "nif",
}
# These are also the extensions of other things.
SHARED_EXTENSIONS: dict[str, CorpusFormat] = {
    ".ann": "brat",
    ".tok": "tok",
    ".ttl": "nif",
    ".nt": "nif",
    ".xml": "timeml",
}
NIF_HEADER = "# One document, in NIF 2.1."
ANNOTATION_FOLDER = re.compile(r"(?i)(?<![a-z])(?:ann|gold)(?![a-z])")
_OPENING = 16_384
_XML_ROOTS: dict[str, CorpusFormat] = {
    "TimeML": "timeml",
    "fullTextAnnotation": "framenet",
    "rst": "rs3",
}
_PIPES = re.compile(r"\s*(?:Explicit|Implicit|AltLexC?|EntRel|NoRel|Hypophora)(?:\|[^|\n]*){21}")


def corpus_format(path: str, is_named: bool = False) -> CorpusFormat | None:
    """A file that `is_named` by the user is tried also where it does not look the part."""
    extension = os.path.splitext(path)[1].lower()
    if extension == ".conllup":
        columns = re.search(r"#\s*global\.columns\s*=(.*)", _opening(path))
        return "propositions" if columns and "FORM" not in columns[1].split() else "conllu"
    if extension in CORPUS_FORMATS:
        return CORPUS_FORMATS[extension]
    if extension in SHARED_EXTENSIONS:
        if is_named and extension != ".xml":
            return SHARED_EXTENSIONS[extension]
        return _by_opening(path, SHARED_EXTENSIONS[extension], _opening(path))
    may_be_pipes = not extension or (
        extension == ".txt" and ANNOTATION_FOLDER.search(os.path.dirname(path))
    )
    return "pdtb" if may_be_pipes and _PIPES.match(_opening(path)) else None


def without_extension(name: str) -> str:
    """Only the extension of a format that is read is taken off: `wsj_0001.v2` stays whole."""
    bare, extension = os.path.splitext(name)
    return bare if extension.lower() in (*FORMATS, *CORPUS_FORMATS, *SHARED_EXTENSIONS) else name


def _by_opening(path: str, kind: CorpusFormat, opening: str) -> CorpusFormat | None:
    match kind:
        case "brat":
            has_text = os.path.isfile(os.path.splitext(path)[0] + ".txt")
            fits = has_text and bool(re.search(r"(?m)^T\d+\t\S+ \d", opening))
        case "tok":
            fits = opening.startswith("# newdoc")
        case "nif":  # and not a dump of a whole knowledge base
            is_dump = "w3id.org/propter" in opening and not opening.startswith(NIF_HEADER)
            fits = "nif-core#" in opening and "isString" in opening and not is_dump
            fits = fits or opening.startswith(NIF_HEADER)
        case _:
            root = re.search(r"<(\w+)", re.sub(r"(?s)<!--.*?-->", "", opening))
            return _XML_ROOTS.get(root[1]) if root else None
    return kind if fits else None


def _opening(path: str) -> str:
    if not os.path.isfile(path):  # a pipe can be read only once
        return ""
    try:
        with open(path, "rb") as stream:
            return stream.read(_OPENING).decode("utf-8-sig", "ignore").replace("\0", "")
    except OSError:
        return ""
