"""The one `Document` that readers, networks, reasoners and the store pass along.

Every offset counts code points of `Document.text`; ends are exclusive.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from propter.text.annotations import Annotation, Label, TokenRow
from propter.text.rhetoric import Constituent
from propter.text.spans import Span as Span
from propter.text.times import TemporalLink, Tense, TimeExpression

BlockKind = Literal["heading", "paragraph", "item", "cell", "code"]
Layer = Literal[
    "tokens",
    "sentences",
    "syntax",
    "roles",
    "factuality",
    "units",
    "relations",
    "causes",
    "entities",
    "centering",
    "implicit",
    "rhetoric",
    "time",
    "annotations",
]
Transition = Literal[
    "continue", "retain", "smooth-shift", "rough-shift", "establishment", "null", "zero"
]
Polarity = Literal["positive", "negative"]
Modality = Literal["actual", "possible", "conditional", "future", "required", "intended", "asked"]
RelationKind = Literal["explicit", "implicit"]
# How a text puts a link: as a fact, as probable, as a mere guess, or as not so.
Stance = Literal["stated", "likely", "supposed", "denied"]
CauseKind = Literal["explicit", "implicit", "inferred"]

UNATTACHED = -2  # the head of a word that a corpus gives no tree for


class Block(NamedTuple):
    """A stretch of text that no sentence leaves. Blocks are in order and never overlap."""

    kind: BlockKind
    span: Span
    level: int = 0  # of a heading, from 1


class Mark(NamedTuple):
    """The text from `offset` on stands on this line or page of the original."""

    offset: int
    number: int


@dataclass(slots=True)
class Word:
    """A syntactic word, annotated as in Universal Dependencies."""

    span: Span
    lemma: str = ""
    upos: str = ""
    features: str = "_"
    head: int = -1  # an index into `Document.words`; -1 for a sentence's root
    relation: str = ""
    # The rest comes only from a corpus.
    xpos: str = "_"
    enhanced: str = "_"
    misc: str = "_"
    form: str = ""  # where it is not the text: "in" and "dem" both have the span of "im"
    others: tuple[str, ...] = ()  # the cells of columns beyond the standard ten


class Argument(NamedTuple):
    role: str  # PropBank's: ARG0, ARGM-TMP ...
    span: Span
    head: Span


class Mention(NamedTuple):
    span: Span
    head: Span


class MissingRole(NamedTuple):
    """A numbered role that an event leaves out. With a filler, it is an implicit argument."""

    role: str
    definite: bool  # the reader is meant to know who or what it is
    filler: Mention | None = None
    confidence: float = 0.0  # in the filler
    method: str = ""  # that found the filler


@dataclass(slots=True)
class Event:
    """A predicate, or another word that heads one end of a causal link."""

    head: Span
    lemma: str
    roleset: str | None = None
    arguments: list[Argument] = field(default_factory=list)
    polarity: Polarity = "positive"
    modality: Modality = "actual"
    missing: list[MissingRole] = field(default_factory=list)


class Entity(NamedTuple):
    """A thing or an event, with all its mentions in order. There may be just one."""

    type: str  # GUM's: person, place, event ...
    mentions: list[Mention]


class Centers(NamedTuple):
    """What a sentence is about (Grosz, Joshi and Weinstein 1995)."""

    sentence: Span
    forward: tuple[Mention, ...]  # one an entity, ranked: the first is the preferred center
    backward: Mention | None  # one of `forward`
    transition: Transition


class DiscourseRelation(NamedTuple):
    """A relation as in the Penn Discourse Treebank 3."""

    kind: RelationKind
    sense: str  # level 2, with the direction where there is one: Contingency.Cause.Reason
    first: Span  # Arg1
    second: Span  # Arg2
    connective: Span | None = None
    confidence: float = 1.0
    chains: str | None = None  # the label for how entity chains cross the two arguments


class CausalLink(NamedTuple):
    """`cause` explains `effect`. Each of the two heads is the head of an `Event`."""

    effect: Span
    cause: Span
    effect_head: Span
    cause_head: Span
    kind: CauseKind
    confidence: float
    claimant: Span | None = None  # who says so, where that is not the author
    stance: Stance = "stated"

    @property
    def is_doubted(self) -> bool:
        return self.stance in ("supposed", "denied")


@dataclass
class Document:
    name: str
    text: str
    blocks: list[Block] = field(default_factory=list)
    title: str | None = None
    date: str | None = None  # ISO 8601: YYYY-MM-DD
    metadata: dict[str, str] = field(default_factory=dict)
    origin: str | None = None  # the path to cite, as the user gave it
    lines: list[Mark] = field(default_factory=list)
    pages: list[Mark] = field(default_factory=list)

    # The layers that are filled, each with the model, rule or corpus that gave it.
    sources: dict[Layer, str] = field(default_factory=dict)
    sentences: list[Span] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    units: list[Span] = field(default_factory=list)
    relations: list[DiscourseRelation] = field(default_factory=list)
    causes: list[CausalLink] = field(default_factory=list)
    entities: list[Entity] = field(default_factory=list)
    centering: list[Centers] = field(default_factory=list)
    rhetoric: list[Constituent] = field(default_factory=list)
    times: list[TimeExpression] = field(default_factory=list)  # these three are the layer "time"
    tenses: list[Tense] = field(default_factory=list)
    order: list[TemporalLink] = field(default_factory=list)

    # What only an annotated corpus has.
    language: str | None = None  # a code such as "de" or "und", where it is not English
    columns: tuple[str, ...] = ()  # of the CoNLL-U file that it came from
    token_rows: list[TokenRow] = field(default_factory=list)
    filled_columns: tuple[str, ...] = ()  # the fields of gold words that the model filled in
    labels: list[Label] = field(default_factory=list)
    annotations: list[Annotation] = field(default_factory=list)
    # For a gold layer, the document as the model reads it. Stored, but not rebuilt.
    predictions: dict[Layer, "Document"] = field(default_factory=dict)

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def sentence_words(self) -> list[list[Word]]:
        """The words of each sentence. One that stands between two goes with the earlier."""
        later = self.sentences[1:]
        cuts = [bisect_left(self.words, at, key=lambda word: word.span.start) for at, _ in later]
        return [self.words[start:end] for start, end in pairwise([0, *cuts, len(self.words)])]

    def _repr_html_(self) -> str:
        from propter.display import document_html

        return document_html(self)

    def line_at(self, offset: int) -> int | None:
        return number_at(self.lines, offset)

    def page_at(self, offset: int) -> int | None:
        return number_at(self.pages, offset)


def number_at(marks: list[Mark], offset: int) -> int | None:
    """The line or page on which `offset` stands, where the original has such a thing."""
    position = bisect_right(marks, offset, key=lambda mark: mark.offset)
    return marks[position - 1].number if position else None
