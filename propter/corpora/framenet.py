"""FrameNet 1.7: related frame elements, and the null instantiations of its full text."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from propter.corpora.examples import Collage
from propter.text.document import Document, Span

NAMESPACE = "{http://framenet.icsi.berkeley.edu}"


class Instance(NamedTuple):
    target: Span
    frame: str
    omitted: dict[str, str]  # by element: DNI (definite), INI, or CNI (licensed by the grammar)


def element_name(frame: str, element: str) -> str:
    return f"{frame}.{element}".lower()


def read_element_relations(data: Path, kinds: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each element with the one that it is bound to in the superordinate frame."""
    for kind in etree.parse(data / "framenet" / "frRelation.xml").getroot():
        for frames in kind if kind.get("name") in kinds else ():
            for elements in frames:
                yield (
                    element_name(frames.get("subFrameName", ""), elements.get("subFEName", "")),
                    element_name(frames.get("superFrameName", ""), elements.get("superFEName", "")),
                )


def read_full_text(data: Path, split: str) -> Iterator[tuple[Document, list[Instance]]]:
    for path in sorted((data / "framenet" / split).glob("*.xml")):
        collage, instances = Collage(path.stem), []
        for sentence in etree.parse(path).iter(f"{NAMESPACE}sentence"):
            offset = collage.add(sentence.findtext(f"{NAMESPACE}text", ""))
            for annotation in sentence.iterfind(f"{NAMESPACE}annotationSet[@frameName]"):
                target = annotation.find(f"{NAMESPACE}layer[@name='Target']/*[@start]")
                if target is None or annotation.get("status") == "UNANN":
                    continue
                frame = annotation.get("frameName", "")
                omitted = {
                    element_name(frame, label.get("name", "")): label.get("itype", "")
                    for label in annotation.iterfind(f"{NAMESPACE}layer[@name='FE']/*[@itype]")
                    if label.get("itype") in ("DNI", "INI", "CNI")
                }
                start, last = (offset + int(target.get(edge, 0)) for edge in ("start", "end"))
                instances.append(Instance(Span(start, last + 1), frame, omitted))
        yield collage.example.document, instances
