"""What `causes`, `contradictions` and `unexplained` give."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from propter.reasoners.replies import Quote
from propter.text.document import CauseKind, Stance

ContradictionKind = Literal["denied", "ruled-out", "circular", "order"]


class _Result:
    def to_dict(self: Any) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Instance:
    """One causal link, as a document tells it."""

    document: str
    origin: str | None  # the file to cite
    date: str | None
    cause: Quote
    effect: Quote
    kind: CauseKind
    confidence: float
    link: str  # its IRI in the graph
    stance: Stance  # "stated" or "likely": guesses and denials do not count
    claimed_by: Quote | None  # who says so, where that is not the author


@dataclass(frozen=True)
class RecurringCause(_Result):
    """Causes that mean much the same."""

    label: str  # the words of one of them
    documents: int
    links: int  # a cause that is retold with the same effect counts once
    instances: list[Instance]  # the most typical first, and each document's best before the rest


@dataclass(frozen=True)
class Statement(_Result):
    """One side of a contradiction."""

    document: str
    origin: str | None
    stance: str  # such as "asserted", "denied", "given as a cause" or "ruled out"
    quote: Quote  # the words at issue
    sentence: Quote

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Statement":
        quotes: dict[str, Any] = {key: Quote(**fields[key]) for key in ("quote", "sentence")}
        return cls(**fields | quotes)


@dataclass(frozen=True)
class Contradiction(_Result):
    kind: ContradictionKind
    statements: list[Statement]  # two or more, which cannot all hold


@dataclass(frozen=True)
class Unexplained(_Result):
    """An event that happened and calls for a cause, where the text gives none."""

    document: str
    origin: str | None
    event: Quote  # its clause or phrase
    sentence: Quote
    predicate: str
    score: float  # from 0 to 1: how much it calls for a cause
