"""A document's annotations in brat's stand-off format."""

import re
from collections import Counter
from collections.abc import Collection

from propter.text.annotations import Annotation
from propter.text.document import Document, Layer, Span

SURE_LINK = 0.5  # weaker ones are only candidates for a question to choose among


def brat_text(document: Document, layers: Collection[Layer]) -> str:
    """The `.ann` file. A corpus's own annotations come first; from brat, under their own ids."""
    writer = _Writer(document)
    writer.keep_ids()
    layers = [layer for layer in layers if document.sources[layer] != "corpus:brat"]
    writer.add_annotations()
    if "entities" in layers:
        writer.add_entities()
    for event in document.events if "roles" in layers else ():
        if event.roleset or event.arguments:
            roles = [(role, writer.bound("Argument", [span])) for role, span, _ in event.arguments]
            key = writer.event("Predicate", [event.head], roles)
            writer.attribute(key, "Roleset", event.roleset)
    for each in document.relations if "relations" in layers else ():
        key = writer.relation(each.sense, each.first, each.second)
        if each.connective:
            writer.bound("Connective", [each.connective])
    for link in document.causes if "causes" in layers else ():
        if link.confidence >= SURE_LINK:
            key = writer.relation("Causes", link.cause, link.effect)
            writer.attribute(key, "Kind", link.kind)
    for time in document.times if "time" in layers else ():
        writer.attribute(writer.bound("Timex", [time.span]), "Value", time.value)
    return "".join(f"{line}\n" for line in writer.lines)


class _Writer:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.lines: list[str] = []
        self.last: Counter[str] = Counter()  # the highest number after each letter
        self.ids: dict[str, str] = {}  # of annotations, by their keys
        self.bounds: dict[tuple[str, tuple[Span, ...]], str] = {}

    def keep_ids(self) -> None:
        for each in self.document.annotations:
            if match := re.fullmatch(r"([TER])(\d{1,9})", each.key):
                self.ids[each.key] = each.key
                self.last[match[1]] = max(self.last[match[1]], int(match[2]))

    def fresh(self, letter: str) -> str:
        self.last[letter] += 1
        return f"{letter}{self.last[letter]}"

    def bound(self, category: str, spans: list[Span], key: str | None = None) -> str:
        """A span that runs over lines is written in parts, as brat asks."""
        if key is None and (known := self.bounds.get((category, tuple(spans)))):
            return known
        key = self.bounds[category, tuple(spans)] = key or self.fresh("T")
        part = re.compile(r"\S(?:[^\n\r\x0b\x0c\x85\u2028\u2029]*\S)?")
        parts = [found for span in spans for found in part.finditer(self.document.text, *span)]
        offsets = ";".join(f"{each.start()} {each.end()}" for each in parts)
        self.lines.append(f"{key}\t{_name(category)} {offsets}\t{' '.join(p[0] for p in parts)}")
        return key

    def event(self, category: str, trigger: list[Span], roles: list[tuple[str, str]]) -> str:
        key, seen = self.fresh("E"), Counter[str]()
        written = [f"{_name(category)}:{self.bound(category, trigger)}"]
        for role, target in roles:
            seen[role] += 1
            written.append(f"{_name(role)}{seen[role] if seen[role] > 1 else ''}:{target}")
        self.lines.append(f"{key}\t{' '.join(written)}")
        return key

    def relation(self, category: str, first: Span, second: Span) -> str:
        ends = [self.bound("Argument", [span]) for span in (first, second)]
        self.lines.append(
            f"{(key := self.fresh('R'))}\t{_name(category)} Arg1:{ends[0]} Arg2:{ends[1]}"
        )
        return key

    def attribute(self, key: str, name: str, value: str | None) -> None:
        """A value with spaces can only be a note."""
        if value and (value.split() != [value] or name == "AnnotatorNotes"):
            self.lines.append(f"{self.fresh('#')}\t{_name(name)} {key}\t{' '.join(value.split())}")
        elif value:
            written = "" if value == "true" else f" {value}"
            self.lines.append(f"{self.fresh('A')}\t{_name(name)} {key}{written}")

    def add_entities(self) -> None:
        for entity in self.document.entities:
            keys = [self.bound(entity.type.capitalize(), [each.span]) for each in entity.mentions]
            if len(keys) > 1:
                self.lines.append(f"*\tCoreference {' '.join(keys)}")

    def add_annotations(self) -> None:
        for each in self.document.annotations:
            if each.key in self.ids or each.key.startswith("Equiv"):
                key = self._as_read(each)
            elif each.spans and not each.key.startswith("pdtb"):
                ends = [(s.name, s.target) for s in each.slots if isinstance(s.target, Span)]
                roles = [(name, self.bound("Argument", [span])) for name, span in ends]
                key = (
                    self.event(each.category, each.spans, roles)
                    if roles
                    else self.bound(each.category, each.spans)
                )
            else:
                continue
            for slot in each.slots:
                self.attribute(key, slot.name, slot.value)

    def _as_read(self, annotation: Annotation) -> str:
        key = self.ids.get(annotation.key, "*")
        if annotation.spans:
            return self.bound(annotation.category, annotation.spans, key)
        written = annotation.category
        for name, _, target in annotation.slots:
            if target is not None:
                written += {"trigger": ":", "member": " "}.get(name, f" {name}:") + str(target)
        self.lines.append(f"{key}\t{written}")
        return key


def _name(text: str) -> str:
    """brat's names are of letters, digits, hyphens and underscores."""
    return re.sub(r"[^\w-]", "_", text)
