"""RST trees in the XML of RSTTool and rstWeb: .rs3, and .rs4 less its signals and extra edges."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from propter.corpora.files import read_xml
from propter.errors import UnreadableInput
from propter.text.document import Block, Document, Span
from propter.text.rhetoric import Attachment, Nuclearity, tree_of

_NEW_PARAGRAPH = re.compile(r"[^\S\n]*\n[^\S\n]*\n")


class _Part(NamedTuple):
    """What is known of an element once all below it is read."""

    head: Span  # its most nuclear unit
    first: int  # the numbers of its first and last unit
    last: int
    order: int = 0  # how many nodes `head` heads so far, itself aside


def read_rs3(path: Path) -> Document:
    """The text is the segments, joined by a space, or by an empty line where one starts with it."""
    reader = _TreeReader(path)
    document = Document(path.name, "", sources={"units": "rs3", "rhetoric": "rs3"})
    pieces: list[str] = []
    end = 0
    for segment in reader.segments:
        written = "".join(map(str, segment.itertext()))
        if not (text := " ".join(written.split())):
            raise reader.fault(segment, "the segment is empty")
        opens = not pieces or bool(_NEW_PARAGRAPH.match(written))
        gap = "" if not pieces else "\n\n" if opens else " "
        unit = Span(end + len(gap), end := end + len(gap) + len(text))
        start = unit.start if opens else document.blocks.pop().span.start
        document.blocks.append(Block("paragraph", Span(start, end)))
        document.units.append(unit)
        pieces += [gap, text]
    document.text = "".join(pieces)
    document.rhetoric = tree_of(reader.attach(document.units), reader.links)
    return document


class _TreeReader:
    def __init__(self, path: Path) -> None:
        self.path = path
        root = read_xml(path)
        self.segments = root.findall("body/segment")
        if not self.segments:
            raise self.fault(root, "there is no <segment> in a <body>, so this is no RST tree")
        self.kinds = {(rel.get("name"), rel.get("type")) for rel in root.iter("rel")}
        self.links: list[Attachment] = []
        self.parts: dict[etree._Element, _Part] = {}
        self.elements: dict[str, etree._Element] = {}
        for element in [*self.segments, *root.findall("body/group")]:
            name = element.get("id")
            if not name or name in self.elements:
                raise self.fault(element, f"the id {name!r} is taken" if name else "no id is given")
            self.elements[name] = element

    def fault(self, element: etree._Element, cause: str) -> UnreadableInput:
        return UnreadableInput(f"{self.path}, line {element.sourceline}: {cause}.")

    def attach(self, units: list[Span]) -> list[Span]:
        """Fills `links`, and gives the most nuclear unit of each root."""
        below: dict[str | None, list[etree._Element]] = defaultdict(list)
        for element in self.elements.values():
            parent = element.get("parent") or None
            if parent is not None and parent not in self.elements:
                raise self.fault(element, f"no segment or group has the parent's id, {parent!r}")
            below[parent].append(element)
        downwards = list(below[None])
        for element in downwards:
            downwards += below[element.get("id")]
        reached = set(downwards)
        for element in self.elements.values():
            if element not in reached:
                raise self.fault(element, "its parents run in a circle")
        for number, (segment, unit) in enumerate(zip(self.segments, units, strict=True)):
            self.parts[segment] = _Part(unit, number, number)
        for element in reversed(downwards):
            self._close(element, [each for each in below[element.get("id")] if each in self.parts])
        return [self.parts[root].head for root in below[None] if root in self.parts]

    def _close(self, element: etree._Element, below: list[etree._Element]) -> None:
        """Editors leave groups with nothing in them, which are passed over."""
        below.sort(key=lambda each: self.parts[each].first)
        nuclei = [each for each in below if self._is_nucleus(each, element)]
        satellites = [each for each in below if not self._is_nucleus(each, element)]
        if nuclei:
            if nuclei[1:] and any(each.get("relname") == "span" for each in nuclei):
                raise self.fault(element, "a group of several nuclei has a span among them")
            shared = nuclei[0].get("relname")
            self.parts[element] = self.parts[nuclei[0]]
            self._join(element, nuclei[1:], "nucleus", shared)
        elif satellites and element not in self.parts:
            raise self.fault(element, "the group has satellites but no nucleus")
        self._join(element, satellites, "satellite")

    def _is_nucleus(self, element: etree._Element, parent: etree._Element) -> bool:
        """One name may be declared both ways: then the parent's type decides."""
        name = element.get("relname")
        if name is None:
            raise self.fault(element, "it has a parent but no relname")
        if name == "span":
            if parent.tag != "group":
                raise self.fault(element, "the parent of a span must be a group")
            return True
        if (name, "multinuc") not in self.kinds:
            return False
        if parent.get("type") != "multinuc" and (name, "rst") not in self.kinds:
            raise self.fault(element, f"{name!r} is multinuclear, but the parent is not")
        return bool(parent.get("type") == "multinuc")

    def _join(
        self,
        element: etree._Element,
        others: list[etree._Element],
        nuclearity: Nuclearity,
        shared: str | None = None,
    ) -> None:
        """Make one node of what `element` holds so far and `others`."""
        if not others:
            return
        head, *_, order = self.parts[element]
        parts = [self.parts[each] for each in [element, *others]]
        first, last = min(part.first for part in parts), max(part.last for part in parts)
        if sum(part.last - part.first + 1 for part in parts) != last - first + 1:
            raise self.fault(element, "what is attached here leaves a gap, so branches cross")
        for other, part in zip(others, parts[1:], strict=True):
            name = other.get("relname", "")
            odd = shared if shared != name else None
            self.links.append(Attachment(part.head, head, nuclearity, name, order + 1, None, odd))
        self.parts[element] = _Part(head, first, last, order + 1)
