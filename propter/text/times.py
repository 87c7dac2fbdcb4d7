"""What a document says of time: its time expressions, its events' tenses, and their order."""

from typing import Literal, NamedTuple

from propter.text.spans import Span

# Allen's (1983) relations, and three of which only the start points are known.
Order = Literal[
    "before",
    "after",
    "meets",
    "met-by",
    "overlaps",
    "overlapped-by",
    "starts",
    "started-by",
    "during",
    "contains",
    "finishes",
    "finished-by",
    "equals",
    "begins-before",
    "begins-after",
    "begins-with",
]

# The graph keeps a link's confidence in these three grades.
STATED = 1.0  # the text says so, in words or by its dates
SURE = 0.9  # the model is very confident
LIKELY = 0.7


class TimeExpression(NamedTuple):
    span: Span
    type: str  # TimeML's: DATE, TIME, DURATION or SET
    value: str  # as TimeML writes it: 2024-03-05T14:05, P3D, XXXX-03-05


class Tense(NamedTuple):
    """Of the event with this head. What is not known is empty."""

    head: Span
    tense: str  # past, present or future
    aspect: str  # simple, progressive, perfect or perfect-progressive
    vendler: str  # state, activity, accomplishment or achievement


class TemporalLink(NamedTuple):
    """Each end is the head of an event or a time expression; None is the document's date."""

    first: Span | None
    order: Order
    second: Span | None
    confidence: float = 1.0
