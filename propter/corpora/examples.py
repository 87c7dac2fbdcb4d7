"""An annotated text, as training and scoring take it."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from propter.text.document import Block, Document, Span

QuestionKind = Literal["explicit", "implicit", "unstated", "absent", "caused", "mention"]

# Labels of tasks that have no layer in `Document`. The first of each stands for "none".
PROBE_LABELS = {
    "mention": (
        *("", "abstract", "animal", "event", "object", "organization", "person", "place"),
        *("plant", "substance", "time"),
    ),
    "preposition": (
        *("", "about", "after", "against", "among", "around", "at", "before", "between", "by"),
        *("during", "for", "from", "in", "inside", "into", "member(s) of", "near", "of", "on"),
        *("outside", "over", "to", "under", "with"),
    ),
    "order": ("", "before", "after", "includes", "included", "simultaneous"),
    "rhetoric": (
        *("", "adversative", "attribution", "causal", "context", "contingency", "elaboration"),
        *("evaluation", "explanation", "joint", "mode", "organization", "purpose", "restatement"),
        *("same", "topic"),
    ),
    "eventive": ("", "event"),
}


class Question(NamedTuple):
    """A why-question or, with no wording, a bare causal link.

    `caused` is a link not known to be explicit or implicit; its effect may be unmarked too.
    `mention` only names an event, and says nothing of its causes.
    """

    wordings: tuple[str, ...]
    kind: QuestionKind
    effect: Span | None = None
    causes: tuple[Span, ...] = ()  # every acceptable one, best first


class Probe(NamedTuple):
    """A label from `PROBE_LABELS` on a span, or on a pair of them."""

    task: str
    label: str
    first: Span
    second: Span


class Omission(NamedTuple):
    """A predicate, and the acceptable fillers of the numbered roles that it leaves out."""

    predicate: Span
    roleset: str
    is_noun: bool
    fillers: dict[str, tuple[Span, ...]]  # a role that is not here is overt, or has no filler


@dataclass
class Example:
    """`document.sources` names the layers that are annotated in full."""

    document: Document
    questions: list[Question] = field(default_factory=list)
    probes: list[Probe] = field(default_factory=list)
    chains: list[list[Span]] = field(default_factory=list)  # of coreferent mentions
    omissions: list[Omission] = field(default_factory=list)

    def crop(self, span: Span) -> "Example":
        """What lies within these whole sentences. The text and its offsets stay as they are."""
        inside, whole = span.contains, self.document
        skipped = sum(word.span.start < span.start for word in whole.words)
        document = replace(
            whole,
            blocks=[
                block._replace(
                    span=Span(max(block.span.start, span.start), min(block.span.end, span.end))
                )
                for block in whole.blocks
                if block.span.overlaps(span)
            ],
            sentences=list(filter(inside, whole.sentences)),
            words=[
                replace(word, head=max(word.head - skipped, -1))
                for word in whole.words
                if inside(word.span)
            ],
            events=[event for event in whole.events if inside(event.head)],
            units=list(filter(inside, whole.units)),
            relations=[each for each in whole.relations if each.second.overlaps(span)],
        )
        questions = [
            question._replace(causes=tuple(filter(inside, question.causes)))
            for question in self.questions
            if not question.effect or inside(question.effect)
        ]
        return Example(
            document,
            [each for each in questions if each.causes or each.kind in ("unstated", "absent")],
            [probe for probe in self.probes if inside(probe.first) and inside(probe.second)],
            [kept for chain in self.chains if (kept := list(filter(inside, chain)))],
            [omission for omission in self.omissions if inside(omission.predicate)],
        )


class Collage:
    """Loose sentences gathered into one document, a block each."""

    def __init__(self, name: str) -> None:
        self.example = Example(Document(name, ""))

    def add(self, text: str) -> int:
        """Appends a block, and gives the offset at which it starts."""
        document = self.example.document
        start = len(document.text)
        document.text += text + "\n\n"
        document.blocks.append(Block("paragraph", Span(start, start + len(text))))
        return start
