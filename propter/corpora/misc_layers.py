"""A document's other layers as MISC fields of CoNLL-U. Words are counted through the document."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection

from propter.text.document import Document, Layer, Span

ENTITY_FIELDS = "eid-etype-head-other"


def layer_fields(document: Document, layers: Collection[Layer]) -> dict[int, dict[str, str]]:
    """For the index of each word that has any, its fields."""
    fields = _Fields(document)
    if "entities" in layers:
        fields.add_entities()
    for unit in document.units if "units" in layers else ():
        fields.add(unit, "Seg", "B-seg")
    for event in document.events if "roles" in layers else ():
        if event.roleset:
            fields.add(event.head, "Roleset", event.roleset)
        for role, span, _ in event.arguments:
            fields.add(event.head, "Roles", f"{role}:{fields.numbers(span)}")
    for each in document.relations if "relations" in layers else ():
        wording = "_".join(document[each.connective].lower().split()) if each.connective else "_"
        wording = wording.translate(dict.fromkeys(map(ord, "|;:"), "_"))
        ranges = (
            fields.numbers(s) if s else "_" for s in (each.connective, each.first, each.second)
        )
        written = ":".join([each.kind.capitalize(), each.sense, wording, *ranges])
        fields.add(min(each.first, each.second), "PDTB", written)
    for link in document.causes if "causes" in layers else ():
        ranges = (fields.numbers(span) for span in (link.effect, link.cause))
        fields.add(
            link.effect_head, "Cause", ":".join([link.kind, f"{link.confidence:g}", *ranges])
        )
    return fields.found


class _Fields:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.found: dict[int, dict[str, str]] = defaultdict(dict)

    def words(self, span: Span) -> tuple[int, int]:
        """The first and the last that the span touches."""
        words = self.document.words
        first = min(bisect_right(words, span.start, key=lambda word: word.span.end), len(words) - 1)
        return first, max(first, bisect_left(words, span.end, key=lambda word: word.span.start) - 1)

    def numbers(self, span: Span) -> str:
        first, last = self.words(span)
        return f"{first + 1}-{last + 1}" if last > first else str(first + 1)

    def add(self, span: Span, key: str, value: str) -> None:
        own = self.found[self.words(span)[0]]
        own[key] = f"{own[key]};{value}" if key in own else value

    def add_entities(self) -> None:
        """In CorefUD's order: on one word, inner mentions close first and outer ones open first."""
        brackets: dict[int, list[tuple[int, int, str]]] = defaultdict(list)
        for number, entity in enumerate(self.document.entities, 1):
            for mention in entity.mentions:
                first, last = self.words(mention.span)
                head = min(max(self.words(mention.head)[0], first), last) - first + 1
                opening = f"(e{number}-{entity.type}-{head}"
                if first == last:
                    brackets[first].append((2, 0, f"{opening})"))
                else:
                    brackets[first].append((1, -last, opening))
                    brackets[last].append((0, -first, f"e{number})"))
        for word, own in brackets.items():
            if all(rank != 1 for rank, _, _ in own):  # with nothing opening, single words go first
                own = [(-rank, extent, text) for rank, extent, text in own]
            self.found[word]["Entity"] = "".join(text for _, _, text in sorted(own))
