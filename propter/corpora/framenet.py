"""FrameNet 1.7: related frame elements, and its full text with frames and null instantiations."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from propter.corpora.examples import Collage
from propter.corpora.files import Malformed, attribute, line_of, read_xml
from propter.text.annotations import Annotation, Slot
from propter.text.document import UNATTACHED, Document, Mark, Span, Word
from propter.text.moving import trimmed

NAMESPACE = "{http://framenet.icsi.berkeley.edu}"
OMISSIONS = ("DNI", "INI", "CNI")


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
        document, instances = read_frames(path), []
        for each in document.annotations:
            omitted = {
                element_name(each.category, slot.name): slot.value
                for slot in each.slots
                if slot.value in OMISSIONS
            }
            instances.append(Instance(each.spans[0], each.category, omitted))
        yield Document(document.name, document.text, document.blocks), instances


def read_frames(path: Path) -> Document:
    """One file of full text. A frame is an annotation on its target, with a slot an element."""
    collage = Collage(path.stem)
    document = collage.example.document
    document.sources = dict.fromkeys(("sentences", "tokens", "annotations"), "framenet")
    for sentence in read_xml(path).iter(f"{NAMESPACE}sentence"):
        text = sentence.findtext(f"{NAMESPACE}text", "")
        offset = collage.add(text)
        if not text.strip():
            continue
        document.sentences.append(trimmed(document.text, document.blocks[-1].span))
        document.lines.append(Mark(offset, line_of(sentence)))
        tagged = sentence.findall(f"{NAMESPACE}annotationSet/{NAMESPACE}layer[@name='PENN']/*")
        tags = {(label.get("start"), label.get("end")): label.get("name", "_") for label in tagged}
        for word in re.finditer(r"\S+", text):  # the text is tokenised
            tag = tags.get((str(word.start()), str(word.end() - 1)), "_")
            span = Span(offset + word.start(), offset + word.end())
            document.words.append(Word(span, "_", "_", "_", UNATTACHED, "_", tag))
        for frame in sentence.iterfind(f"{NAMESPACE}annotationSet[@frameName]"):
            targets = frame.findall(f"{NAMESPACE}layer[@name='Target']/*[@start]")
            if targets and frame.get("status") != "UNANN":
                key = f"frame{len(document.annotations) + 1}"
                whole = document.blocks[-1].span
                spans = [_span(path, label, whole) for label in targets]
                slots = [
                    Slot("lexicalUnit", frame.get("luName", "")),
                    *_elements(path, frame, whole),
                ]
                document.annotations.append(
                    Annotation(key, frame.get("frameName", ""), spans, slots)
                )
    return document


def _elements(path: Path, frame: etree._Element, sentence: Span) -> Iterator[Slot]:
    """One that is left out has the type of its omission as its value."""
    for label in frame.iterfind(f"{NAMESPACE}layer[@name='FE']/*"):
        if omission := label.get("itype"):
            yield Slot(attribute(path, label, "name"), omission)
        elif label.get("start"):
            yield Slot(attribute(path, label, "name"), target=_span(path, label, sentence))


def _span(path: Path, label: etree._Element, sentence: Span) -> Span:
    first, last = (attribute(path, label, edge) for edge in ("start", "end"))
    length = sentence.end - sentence.start
    if not (first.isdecimal() and last.isdecimal() and int(first) <= min(int(last), length - 1)):
        cause = f"{first} to {last} is no span of a sentence of {length} characters"
        raise Malformed(path, line_of(label), cause)
    return Span(sentence.start + int(first), sentence.start + min(int(last) + 1, length))
