"""The labels that a trained model chooses among, stored beside its weights."""

import json
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from propter.neural.trees import UPOS

FILE = "inventory.json"
NUMBERED_ROLES = 5


@dataclass
class Inventory:
    features: list[str]
    lemma_rules: list[str]
    roles: list[str]  # the first is "", for no role
    senses: list[str]
    trained_rolesets: list[str]  # those with a vector of their own
    rolesets: dict[str, list[str]]  # by lemma, the most frequent first
    role_functions: dict[str, list[int]]  # by roleset: what kind of thing ARG0 to ARG4 are
    lemmas: dict[str, str]  # by `UPOS form`, for inflected words
    sense_counts: dict[str, dict[str, int]]  # by connective; "" for none

    @cached_property
    def tags(self) -> dict[str, slice]:
        """Where each kind of tag stands among the tagger's outputs."""
        sizes = {
            "upos": len(UPOS),
            "features": len(self.features),
            "lemma": len(self.lemma_rules),
            "sentence": 2,
            "unit": 2,
            "connective": 3,  # outside, first word, later word
            "predicate": 2,
        }
        slices, start = {}, 0
        for name, size in sizes.items():
            slices[name] = slice(start, start + size)
            start += size
        return slices

    @cached_property
    def roleset_numbers(self) -> dict[str, int]:
        """From 1; 0 stands for every other roleset."""
        return {roleset: number for number, roleset in enumerate(self.trained_rolesets, 1)}

    @classmethod
    def load(cls, folder: Path) -> "Inventory":
        return cls(**json.loads((folder / FILE).read_bytes()))

    def save(self, folder: Path) -> None:
        (folder / FILE).write_text(json.dumps(asdict(self), separators=(",", ":")), "utf-8")
