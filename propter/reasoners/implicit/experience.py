"""What the overt arguments of a collection teach: patterns, typical fillers and shared fillers."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import numpy as np

from propter.neural.arrays import Array
from propter.neural.inventory import Inventory
from propter.neural.layers.entities import ENTITY_TYPES
from propter.neural.layers.fillers import ROLES
from propter.neural.matching import Section
from propter.neural.trees import UPOS
from propter.reasoners.implicit.patterns import Pattern
from propter.text.document import Document, Span

EVENT_KEY = 32  # the last part of a word's key, which says what it is as an event
NOUNS = [UPOS.index("NOUN"), UPOS.index("PROPN")]
TYPES = len(ENTITY_TYPES)
ANY_SLOT = "*"


def slot_name(roleset: str, role: int) -> str:
    return f"{roleset} {role}"


def slot_family(inventory: Inventory, roleset: str, role: int) -> str:
    """Stands for all roles with this number and function, such as the ARG0s that are agents."""
    return slot_name(f"*{inventory.role_functions[roleset][role]}", role)


def word_vectors(sections: list[Section]) -> Array:
    """Each word's meaning, in and out of context, as the search index keeps it."""
    return np.concatenate([section.keys[:, :-EVENT_KEY] for section in sections])


@dataclass
class Experience:
    """All of it is counts and sums, so two experiences add up."""

    model: str  # whose vectors these are
    patterns: Counter[Pattern] = field(default_factory=Counter)
    # By slot: how many fillers were of each entity type, and then the sum of their vectors.
    fillers: dict[str, Array] = field(default_factory=dict)
    # In how many documents an entity went from one of two slots straight to the other.
    shared: Counter[tuple[str, str]] = field(default_factory=Counter)

    def learn(self, document: Document, sections: list[Section], inventory: Inventory) -> None:
        if not sections:
            return
        ends = np.concatenate([section.spans[:, 1] for section in sections])
        is_noun = np.isin(np.concatenate([section.upos for section in sections]), NOUNS)
        vectors = word_vectors(sections)
        entity_at = {
            mention.head: (entity.mentions[0].head, entity.type)
            for entity in document.entities
            for mention in entity.mentions
        }

        def word(head: Span) -> int:
            return min(int(ends.searchsorted(head.start, side="right")), len(ends) - 1)

        careers: dict[Span, list[str]] = defaultdict(list)
        for event in document.events:
            if not event.roleset or event.roleset not in inventory.role_functions:
                continue
            heads = {each.role: each.head for each in event.arguments if each.role in ROLES}
            self.patterns[Pattern.of(event.roleset, bool(is_noun[word(event.head)]), heads)] += 1
            for role, head in heads.items():
                entity, kind = entity_at.get(head, (head, ""))
                row = np.zeros(TYPES + vectors.shape[1], np.float32)
                row[ENTITY_TYPES.index(kind) if kind in ENTITY_TYPES else 0] = 1
                row[TYPES:] = vectors[word(head)]
                slot = slot_name(event.roleset, ROLES.index(role))
                careers[entity].append(slot)
                family = slot_family(inventory, event.roleset, ROLES.index(role))
                self._add_fillers(dict.fromkeys((slot, family, ANY_SLOT), row))
        steps = (step for slots in careers.values() for step in pairwise(slots))
        self.shared.update(sorted({(min(step), max(step)) for step in steps}))

    def _add_fillers(self, rows: dict[str, Array]) -> None:
        for slot, row in rows.items():
            self.fillers[slot] = self.fillers.get(slot, 0) + row

    def __add__(self, other: "Experience") -> "Experience":
        """Vectors of another model mean nothing to ours, and are left out."""
        patterns, shared = self.patterns + other.patterns, self.shared + other.shared
        total = Experience(self.model, patterns, dict(self.fillers), shared)
        total._add_fillers(other.fillers if other.model == self.model else {})
        return total

    def save(self, path: Path) -> None:
        """Without the fillers and pairs that were seen just once."""
        slots = sorted(slot for slot, row in self.fillers.items() if row[:TYPES].sum() > 1)
        rows = np.array([self.fillers[slot] for slot in slots] or np.zeros((0, TYPES)))
        patterns = sorted(self.patterns.items())
        shared = sorted(each for each in self.shared.items() if each[1] > 1)
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                model=self.model,
                rolesets=np.array([pattern.roleset for pattern, _ in patterns], str),
                patterns=np.array([(*pattern[1:], count) for pattern, count in patterns], np.int32),
                slots=np.array(slots, str),
                types=rows[:, :TYPES].astype(np.int32),
                means=(rows[:, TYPES:] / rows[:, :TYPES].sum(1, keepdims=True)).astype(np.float16),
                pairs=np.array([pair for pair, _ in shared], str),
                documents=np.array([count for _, count in shared], np.int32),
            )

    @classmethod
    def load(cls, path: Path) -> "Experience":
        with np.load(path) as file:
            types = file["types"].astype(np.float32)
            rows = np.hstack([types, file["means"] * types.sum(1, keepdims=True)])
            patterns = zip(file["rolesets"].tolist(), file["patterns"].tolist(), strict=True)
            shared = zip(file["pairs"].tolist(), file["documents"].tolist(), strict=True)
            return cls(
                str(file["model"]),
                Counter({Pattern(name, bool(row[0]), row[1]): row[2] for name, row in patterns}),
                dict(zip(file["slots"].tolist(), rows, strict=True)),
                Counter({(first, second): count for (first, second), count in shared}),
            )
