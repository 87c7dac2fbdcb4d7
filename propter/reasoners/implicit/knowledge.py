"""All that the methods know before they see a document, and the files that hold it."""

import json
from dataclasses import asdict, dataclass, field
from functools import cache, cached_property
from pathlib import Path

from propter.errors import PropterError
from propter.reasoners.implicit.experience import Experience
from propter.reasoners.implicit.patterns import RolePatterns

EXPERIENCE_FILE = "experience.npz"
PARAMETERS_FILE = "implicit.json"


@dataclass
class Parameters:
    # By slot: the VerbNet roles and frame elements that it stands for or is related to.
    kinds: dict[str, list[int]] = field(default_factory=dict)
    # By slot, or else by role number: how often FrameNet finds its omission definite.
    definiteness: dict[str, float] = field(default_factory=dict)
    log_ratios: list[list[float]] = field(default_factory=list)  # Naive Bayes, by cue and value
    weights: dict[str, float] = field(default_factory=dict)  # of the learnt model, by feature
    # By method: the least expectancy of a role, and the least confidence in its filler.
    thresholds: dict[str, list[float]] = field(default_factory=dict)

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), separators=(",", ":"), sort_keys=True), "utf-8")


@dataclass
class Knowledge:
    experience: Experience
    parameters: Parameters
    edition: str = ""  # stands for the user's documents that it has learnt from

    @cached_property
    def patterns(self) -> RolePatterns:
        return RolePatterns(self.experience.patterns)

    def definiteness(self, slot: str) -> float:
        known = self.parameters.definiteness
        return known[slot if slot in known else slot[-1]]

    def enriched(self, experience: Experience, edition: str) -> "Knowledge":
        return Knowledge(self.experience + experience, self.parameters, edition)


@cache
def shipped_knowledge(folder: Path) -> Knowledge:
    for name in (EXPERIENCE_FILE, PARAMETERS_FILE):
        if not (folder / name).is_file():
            raise PropterError(f"The model is incomplete: {folder / name} is missing.")
    parameters = Parameters(**json.loads((folder / PARAMETERS_FILE).read_bytes()))
    return Knowledge(Experience.load(folder / EXPERIENCE_FILE), parameters)
