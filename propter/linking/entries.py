"""The entries of a catalogue, gathered from RDF statements, whether a file's or a service's."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from propter.kb.facts import Facts, Label, is_english
from propter.linking.vocabulary import CONCEPTS, FIELDS, FULL_FAME, KINDS

# Subject, predicate, object, and the object's language: "" for none, None if it is no literal.
Statement = tuple[str, str, str, str | None]

_NAMING = ("preferred", "label", "title", "alias")
_INVERSES = {"narrower": "broader", "contains": "within"}
_TRANSITIVE = ("within", "site", "broader")
_POINT = re.compile(r"point\s*\(\s*(\S+)\s+([^\s)]+)", re.IGNORECASE)  # longitude first
_GEONAMES = re.compile(r"https?://(?:sws\.|www\.)?geonames\.org/(\d+)")
_QUALIFIED = re.compile(r"(.+?)(?: \((.+)\)|, (.+))")


class Entry(NamedTuple):
    facts: Facts
    kind: str | None  # one of the entity types, where its classes or coordinates tell
    is_concept: bool  # a kind of thing, which a common noun can stand for
    fame: float | None  # from 0 to 1
    neighbours: frozenset[str]  # the entries that it is within, under or related to
    gloss: str  # all that tells it from its namesakes


def split_qualifier(label: str) -> tuple[str, str]:
    """For "Mercury (planet)" or "Portland, Maine": the name, and what follows it."""
    found = _QUALIFIED.fullmatch(label) if "," in label or "(" in label else None
    return (found[1], found[2] or found[3]) if found else (label, "")


class Entries:
    """An `Entry` is built only when it is asked for, so a large catalogue loads quickly."""

    def __init__(self, statements: Iterable[Statement] = ()) -> None:
        self._fields: dict[str, list[tuple[str, str, str | None]]] = defaultdict(list)
        for subject, predicate, value, language in statements:
            field = FIELDS[predicate]
            if field not in _INVERSES:
                self._fields[subject].append((field, value, language))
            elif language is None:
                self._fields[value].append((_INVERSES[field], subject, None))

    def __iter__(self) -> Iterator[str]:
        return (node for node in self._fields if not node.startswith("_:"))

    def labels(self, node: str) -> list[Label]:
        return [label for _, label in self._texts(node, _NAMING)]

    def label(self, node: str) -> Label | None:
        """The preferred one, in English if there is one."""
        ranked = (
            (field == "alias", not is_english(label.language), _NAMING.index(field), label)
            for field, label in self._texts(node, _NAMING)
        )
        return min(ranked, default=(None,))[-1]

    def facts(self, node: str) -> Facts:
        label, coordinates = self.label(node), self._coordinates(node)
        kind, types = self._kind(node), self._nodes(node, "type")
        within = self._nodes(node, "within") if coordinates or kind in ("place", None) else ()
        if coordinates or kind == "place" or not types:  # a firm or a film has a country too
            within = self._nodes(node, "within", "site")
        pages = (_GEONAMES.match(each) for each in (node, *self._values(node, "same")))
        numbers = {each for each in self._values(node, "geonames") if each.isdecimal()}
        return Facts(
            node,
            label,
            tuple(sorted(set(self.labels(node)) - {label})) if label else (),
            self._description(node),
            types,
            within,
            self._nodes(node, "broader"),
            coordinates,
            tuple(sorted(numbers | {page[1] for page in pages if page})),
        )

    def entry(self, node: str) -> Entry | None:
        """None for what nothing is linked to: a property, a deprecated concept, a list of names."""
        facts, kind = self.facts(node), self._kind(node)
        if not facts.label or kind == "none" or {"true", "1"} & {*self._values(node, "deprecated")}:
            return None
        neighbours = self._nodes(node, "within", "site", "broader") + self._nodes(node, "related")
        around = (self.label(each) for each in (*facts.types[:3], *neighbours[:4]))
        parts = [split_qualifier(facts.label.text)[1], facts.description]
        parts += [label.text for label in around if label]
        return Entry(
            facts,
            kind,
            not kind and bool(facts.broader or CONCEPTS.intersection(facts.types)),
            self._fame(node),
            frozenset(neighbours),
            ", ".join(dict.fromkeys(filter(None, parts))),
        )

    def _kind(self, node: str) -> str | None:
        classes = list(self._nodes(node, "type"))
        for each in classes:  # grows by their superclasses
            classes += [above for above in self._nodes(each, "broader") if above not in classes]
        kinds = {KINDS[each] for each in classes if each in KINDS}
        if not kinds and self._coordinates(node):
            return "place"
        return min(kinds, default=None, key=lambda kind: (kind != "none", kind))

    def _description(self, node: str) -> str:
        texts = [
            (not is_english(label.language), field == "note", len(label.text), label.text)
            for field, label in self._texts(node, ("description", "note"))
        ]
        return min(texts)[-1] if texts else ""

    def _fame(self, node: str) -> float | None:
        shares = [
            math.log1p(max(count, 0)) / math.log1p(full)
            for field, full in FULL_FAME.items()
            for count in _numbers(self._values(node, field))
        ]
        return min(max(shares), 1.0) if shares else None

    def _coordinates(self, node: str) -> tuple[float, float] | None:
        for each in (node, *self._values(node, "geometry")):
            pairs = [(self._values(each, "latitude")[:1] + self._values(each, "longitude")[:1])]
            points = map(_POINT.match, sorted(self._values(each, "point")))  # not on other globes
            pairs += [[point[2], point[1]] for point in points if point]
            for pair in map(_numbers, pairs):
                if len(pair) == 2 and abs(pair[0]) <= 90 and abs(pair[1]) <= 180:
                    return pair[0], pair[1]
        return None

    def _texts(self, node: str, fields: tuple[str, ...]) -> Iterator[tuple[str, Label]]:
        """A text may stand in a node of its own, as in SKOS-XL."""
        for field, value, language in self._fields.get(node, ()):
            if field not in fields:
                continue
            if language is not None:
                if text := " ".join(value.split()):
                    yield field, Label(text, language)
            elif field != "literal":
                yield from ((field, label) for _, label in self._texts(value, ("literal",)))

    def _values(self, node: str, field: str) -> list[str]:
        return [value for name, value, _ in self._fields.get(node, ()) if name == field]

    def _nodes(self, node: str, *fields: str) -> tuple[str, ...]:
        """A blank node cannot be stored, so a chain of them is followed to the IRIs beyond."""
        found, waiting = {node}, [node]
        while waiting:
            for name, value, language in self._fields.get(waiting.pop(), ()):
                if name in fields and language is None and value not in found:
                    found.add(value)
                    if value.startswith("_:") and name in _TRANSITIVE:
                        waiting.append(value)
        return tuple(sorted(each for each in found - {node} if not each.startswith("_:")))


def _numbers(texts: list[str]) -> list[float]:
    try:
        return [number for number in map(float, texts) if math.isfinite(number)]
    except ValueError:
        return []
