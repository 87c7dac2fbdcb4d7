"""Word's DOCX as prose, with tracked changes accepted and no headers, footers or comments."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml import etree

from propter.errors import UnreadableInput
from propter.text import cues
from propter.text.characters import one_line
from propter.text.document import BlockKind, Document, Mark
from propter.text.formats import MAX_UNPACKED_BYTES, MEGABYTE
from propter.text.prose import Prose

Element = etree._Element

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # of old .doc files, and of encrypted ones
# What zipfile, lxml and python-docx raise for a package that is not as it should be.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, etree.LxmlError),
    *(OpcError, LookupError, ValueError, AttributeError, TypeError),
)
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_LEFT_OUT = {qn("w:del"), qn("w:moveFrom"), qn("w:pPr"), _FALLBACK}
_CHARACTERS = {qn("w:tab"): " ", qn("w:ptab"): " ", qn("w:noBreakHyphen"): "-"}
_HEADING_STYLE = re.compile(r"heading (\d)|title")
_CODE_STYLE = re.compile(r"\bcode\b|preformatted")
_CONTENTS_STYLE = re.compile(r"toc \d|table of figures")
_FULLEST_PAGE = 8_000  # characters


def read_docx(name: str, data: bytes) -> Document:
    if data.startswith(_OLE_SIGNATURE):
        raise UnreadableInput("encrypted, or an old .doc file; save it as .docx with no password")
    try:
        _check_unpacked_size(data)
        package = docx.Document(io.BytesIO(data))
        walker = _Walker(package)
        walker.add_all(package.element.body)
        # Asking for properties that a file lacks would make some up.
        has_properties = _related(package.part.package, RELATIONSHIP_TYPE.CORE_PROPERTIES)
        title = one_line(package.core_properties.title) if has_properties else ""
    except _DAMAGE:
        raise UnreadableInput("a damaged DOCX file, or not one at all") from None
    document = walker.prose.finish(name)
    document.title = document.title or title or None
    # Only a file that Word has laid out records where its pages end.
    offsets = [mark.offset for mark in walker.prose.marks] + [len(document.text)]
    if all(end - start < _FULLEST_PAGE for start, end in pairwise(offsets)):
        document.pages = walker.prose.marks
    else:
        document.lines = [Mark(each.span.start, n) for n, each in enumerate(document.blocks, 1)]
    return document


def _check_unpacked_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
    if size > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MEGABYTE
        raise UnreadableInput(f"unpacks to {size // MEGABYTE:,} MB, over the limit of {limit} MB")


def _related(owner: Any, relationship: str) -> list[Any]:
    links = owner.rels.values()
    return [link.target_part for link in links if link.reltype == relationship]


class _Walker:
    def __init__(self, package: Any) -> None:
        self.prose = Prose()
        self.page = 1
        self.is_page_empty = True
        self.styles = {style.get(qn("w:styleId")): style for style in package.styles.element}
        self.notes: dict[tuple[str, str | None], Element] = {
            (f"{note.tag}Reference", note.get(qn("w:id"))): note
            for relationship in (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
            for part in _related(package.part, relationship)
            for note in parse_xml(part.blob)
        }

    def add_all(self, container: Element, kind: BlockKind = "paragraph") -> None:
        for child in container:
            if child.tag == qn("w:p"):
                self._add_paragraph(child, kind)
            elif child.tag not in _LEFT_OUT:
                self.add_all(child, "cell" if child.tag == qn("w:tc") else kind)

    def _add_paragraph(self, paragraph: Element, kind: BlockKind) -> None:
        styles = list(self._styles_of(paragraph))
        names = [(_value(style, "w:name") or "").lower() for style in styles]
        kind, level = _kind_of([paragraph, *styles], names, kind)
        is_contents = bool(names and _CONTENTS_STYLE.match(names[0]))
        self.prose.begin(kind, level)
        asides: list[Element] = []  # text boxes and notes come after their paragraph
        previous, is_after_break = "", False
        for element in _contents(paragraph):
            text = element.text if element.tag == qn("w:t") else _CHARACTERS.get(element.tag)
            if text and not is_contents:
                if is_after_break and not cues.runs_on(previous, text.strip()):
                    self.prose.split()
                self.prose.add(text, self.page)
                previous, is_after_break, self.is_page_empty = text.strip(), False, False
            elif element.tag == qn("w:lastRenderedPageBreak"):
                self.page += not self.is_page_empty  # or it is the echo of a manual break
                self.is_page_empty = True
            elif element.tag in (qn("w:br"), qn("w:cr")):
                self.prose.add("\n")
                is_after_break = kind not in ("code", "heading")
                if element.get(qn("w:type")) == "page":
                    self.page, self.is_page_empty = self.page + 1, True
            elif element.tag == qn("w:txbxContent"):
                asides.append(element)
            elif (key := (element.tag, element.get(qn("w:id")))) in self.notes:
                asides.append(self.notes.pop(key))
        self.is_page_empty &= not is_contents
        for aside in asides:
            self.add_all(aside)

    def _styles_of(self, paragraph: Element) -> Iterator[Element]:
        """Its style, and those that it is based on."""
        seen = set()
        style_id = _value(paragraph, "w:pPr", "w:pStyle")
        while style_id and style_id in self.styles and style_id not in seen:
            seen.add(style_id)
            yield self.styles[style_id]
            style_id = _value(self.styles[style_id], "w:basedOn")


def _kind_of(owners: list[Element], names: list[str], kind: BlockKind) -> tuple[BlockKind, int]:
    """From the properties of a paragraph and its styles, and the styles' names."""
    for name in names:
        if heading := _HEADING_STYLE.fullmatch(name):
            return "heading", int(heading[1] or 1)
        if _CODE_STYLE.search(name):
            return "code", 0
    lists = (_value(owner, "w:pPr", "w:numPr", "w:numId") for owner in owners)
    is_item = next(filter(None, lists), "0") != "0"
    return ("item" if is_item else kind), 0


def _contents(element: Element) -> Iterator[Element]:
    """What is shown within a paragraph, in order."""
    for child in element:
        is_hidden = child.tag == qn("w:r") and _value(child, "w:rPr", "w:vanish") in (
            "",
            "1",
            "true",
        )
        if child.tag not in _LEFT_OUT and not is_hidden:
            yield child
            if child.tag != qn("w:txbxContent"):
                yield from _contents(child)


def _value(element: Element, *path: str) -> str | None:
    found = element.find("/".join(map(qn, path)))
    return None if found is None else found.get(qn("w:val"), "")
