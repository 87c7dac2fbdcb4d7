"""What checking a knowledge base found."""

from dataclasses import dataclass
from typing import NamedTuple


class Problem(NamedTuple):
    document: str
    node: str  # the IRI at fault
    message: str

    def __str__(self) -> str:
        _, _, fragment = self.node.partition("#")
        return f"{self.document}{' #' + fragment if fragment else ''}: {self.message}"


@dataclass(frozen=True)
class CheckReport:
    documents: int
    problems: list[Problem]
    consistent: bool | None  # None where the reasoner did not run
    note: str = ""  # why it did not

    @property
    def ok(self) -> bool:
        return not self.problems

    def __str__(self) -> str:
        summary = f"Documents checked: {self.documents}. Problems: {len(self.problems)}."
        if self.consistent:
            summary += " The graph is consistent with the ontology."
        return "\n".join([*map(str, self.problems), f"{summary} {self.note}".strip()])
