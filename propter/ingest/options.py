"""What an ingest is asked to do, and what it has done."""

from collections.abc import Callable
from dataclasses import dataclass, field

from propter.kb.records import USUAL
from propter.settings import Method, Scheme
from propter.text.formats import ReadOptions
from propter.text.layers import Treatment


@dataclass(frozen=True)
class IngestOptions:
    reading: ReadOptions = field(default_factory=ReadOptions)
    name: str | None = None  # for the one file, or standard input
    replace: bool = False  # lets a different file take a document's name
    method: Method | None = None  # these two stay in force for the knowledge base
    centering: Scheme | None = None
    shipped_patterns: bool = True  # in the graph; of no use where it is never queried
    treatment: Treatment = USUAL
    language: str | None = None  # of annotated files, where they do not say


@dataclass
class IngestSummary:
    """What an ingest has done so far. The lists hold the names of documents."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)  # rows that left their file
    problems: list[str] = field(default_factory=list)  # each names what was left out, and why
    foreign: list[str] = field(default_factory=list)  # stored with their gold layers alone
    words: int = 0  # of the documents added and updated
    files: int = 0
    files_done: int = 0
    other_files: int = 0  # of kinds that are not read, in folders

    @property
    def documents(self) -> int:
        """How many of the files' documents the knowledge base now holds."""
        return len(self.added) + len(self.updated) + len(self.unchanged)

    def __str__(self) -> str:
        counts = {"updated": self.updated, "unchanged": self.unchanged, "removed": self.removed}
        parts = [f"{len(self.added):,} added"]
        parts += [f"{len(names):,} {label}" for label, names in counts.items() if names]
        totals = {
            "Words analysed": self.words,
            "Not in English, so with gold layers alone": len(self.foreign),
            "Left out": len(self.problems),
            "Files of other kinds": self.other_files,
        }
        rest = [f"{label}: {number:,}." for label, number in totals.items() if number]
        return " ".join([f"Documents: {', '.join(parts)}.", *rest])


Progress = Callable[[IngestSummary], object]
