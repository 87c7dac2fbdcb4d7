"""What a corpus says that the model's layers have no place for."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from propter.text.spans import Span

SentenceLabel = Literal["sentenceId", "sentenceType", "speaker", "addressee", "comments"]
MentionLabel = Literal[
    "informationStatus", "salience", "identity", "bridgesTo", "bridgeType", "splitAntecedent"
]


class Label(NamedTuple):
    """A fact about a sentence or a mention. An identity is an IRI."""

    span: Span
    name: SentenceLabel | MentionLabel
    value: str | Span


class Slot(NamedTuple):
    """An attribute of an annotation, or one of its arguments."""

    name: str
    value: str = ""
    target: Span | str | None = None  # a span, or the key of another annotation


@dataclass(slots=True)
class Annotation:
    """In the corpus's own scheme: a brat event, a FrameNet frame, a row of a PDTB file."""

    key: str  # unique in its document
    category: str
    spans: list[Span] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=list)


class TokenRow(NamedTuple):
    """A line of CoNLL-U that is no word: a multiword token (3-4) or an empty node (3.1)."""

    sentence: Span
    cells: tuple[str, ...]  # the ten standard columns, then any others
