"""brat's stand-off format: a `.ann` file beside its `.txt`."""

import re
from bisect import bisect_left
from pathlib import Path

from propter.corpora.brat_layers import add_layers
from propter.corpora.files import Malformed, read_bytes, read_text
from propter.text.annotations import Annotation, Slot
from propter.text.document import Document, Span
from propter.text.moving import squeezed, trimmed
from propter.text.plain import laid_out

_OFFSETS = re.compile(r"\d{1,10} \d{1,10}(?:;\d{1,10} \d{1,10})*")


class _Text:
    """brat counts a CR before a line feed, and a byte order mark; other tools do not."""

    def __init__(self, path: Path, encoding: str | None) -> None:
        self.stored = read_text(path, encoding)
        written = read_bytes(path).decode(encoding or "utf-8")
        self._dropped = [match.start() for match in re.finditer("^\ufeff|\r(?=\n)", written)]

    def spans(self, offsets: str, quote: str) -> list[Span]:
        if not _OFFSETS.fullmatch(offsets):
            raise ValueError(f"{offsets!r} are no offsets")
        given = [Span(*map(int, part.split())) for part in offsets.split(";")]
        shifted = [Span(*(at - bisect_left(self._dropped, at) for at in span)) for span in given]
        for spans in (shifted, given):
            found = " ".join(self.stored[start:end] for start, end in spans)
            if squeezed(found) == squeezed(quote) and max(spans).end <= len(self.stored):
                spans = [trimmed(self.stored, span) for span in spans]
                return [span for span in spans if span.start < span.end]
        raise ValueError(f"the text at {offsets} is {found[:60]!r}, not {quote[:60]!r}")


def read_brat(path: Path, text_path: Path, encoding: str | None = None) -> Document:
    text = _Text(text_path, encoding)
    document = laid_out(path.stem, text.stored)
    document.annotations = _annotations(path, text, encoding)
    document.sources["annotations"] = "brat"
    add_layers(document)
    return document


def _annotations(path: Path, text: _Text, encoding: str | None) -> list[Annotation]:
    found: dict[str, Annotation] = {}
    attached: list[tuple[int, str, Slot]] = []
    references: list[tuple[int, str]] = []
    for number, line in enumerate(read_text(path, encoding).split("\n"), 1):
        if not line.strip():
            continue
        key, body, tail = (*line.split("\t", 2), "", "")[:3]
        category, *rest = body.split() or [""]
        try:
            if not (rest or ":" in category) or not key or key[0] not in "TERAMN#*":
                raise ValueError("expected an id such as T1, a tab, a type and its details")
            if key[0] in "AMN#" and rest:
                value = " ".join([*rest[1:], tail]).strip() or "true"
                attached.append((number, rest[0], Slot(category, value)))
                continue
            key = f"Equiv{number}" if key == "*" else key
            if key in found:
                raise ValueError(f"the id {key} is taken")
            found[key] = _annotation(key, category, rest, tail, text)
        except ValueError as problem:
            raise Malformed(path, number, str(problem)) from None
        references += [(number, str(slot.target)) for slot in found[key].slots]
    for number, key in sorted([*references, *(each[:2] for each in attached)]):
        if key not in found:
            raise Malformed(path, number, f"there is no annotation {key!r}")
    for _, key, slot in attached:
        found[key].slots.append(slot)
    return list(found.values())


def _annotation(key: str, category: str, rest: list[str], quote: str, text: _Text) -> Annotation:
    if key.startswith("T"):
        return Annotation(key, category, text.spans(" ".join(rest), quote))
    slots = []
    if ":" in category:
        category, _, trigger = category.partition(":")
        slots.append(Slot("trigger", target=trigger))
    for argument in rest:
        name, _, target = argument.rpartition(":")
        slots.append(Slot(name or "member", target=target))
    return Annotation(key, category, [], slots)
