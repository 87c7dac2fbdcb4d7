"""What `why` and `effects` reply."""

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from propter.text.document import CauseKind, Document, Modality, Span, Stance

if TYPE_CHECKING:
    from propter.reasoners.proofs import Proof

Direction = Literal["because", "then"]
Status = Literal["answered", "no-cause-stated", "no-such-event", "error"]


@dataclass(frozen=True)
class Quote:
    """`text` is exactly the slice of the document from `start` to `end`."""

    text: str
    start: int
    end: int
    line: int | None
    page: int | None

    @classmethod
    def of(cls, document: Document, span: Span) -> "Quote":
        return cls(
            document[span], *span, document.line_at(span.start), document.page_at(span.start)
        )


@dataclass(frozen=True)
class Mention:
    """The sentence in which a document tells of the event that was asked about."""

    document: str
    origin: str | None
    sentence: Quote


@dataclass(frozen=True)
class Referent:
    """Who or what a pronoun in an answer stands for."""

    pronoun: Quote
    means: Quote


@dataclass(frozen=True)
class Answer:
    document: str
    origin: str | None  # the file to cite
    effect: Quote
    cause: Quote
    kind: CauseKind
    confidence: float
    link: str  # its IRI in the graph
    evidence: list[Quote]  # the sentences of both ends: one quote if they touch, else two
    cause_modality: Modality  # all but "actual" mean that the text does not assert it
    effect_modality: Modality
    referents: list[Referent]  # of the pronouns in the end that answers
    id: str = ""  # a short form of `link`, for `confirm` and `reject`
    stance: Stance = "stated"
    claimed_by: Quote | None = None  # who says so, where that is not the author
    judgement: Literal["confirmed"] | None = None  # by a user
    proof: "Proof | None" = None  # on request
    because: list["Answer"] = field(default_factory=list)
    then: list["Answer"] = field(default_factory=list)


@dataclass(frozen=True)
class Reply:
    question: str
    status: Status
    answers: list[Answer] = field(default_factory=list)
    supposed: list[Answer] = field(default_factory=list)  # what the text only guesses at
    ruled_out: list[Quote] = field(default_factory=list)  # what the text says was not the cause
    event: Mention | None = None  # with "no-cause-stated"
    message: str | None = None  # with "error"

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value is not None}

    def _repr_html_(self) -> str:
        from propter.display import reply_html

        return reply_html(self.to_dict())
