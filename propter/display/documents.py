"""A document's text, with stretches of it marked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from propter.display.markup import Html, joined, styled, tag
from propter.text.document import Block, Document, Span

MOST_CHARACTERS = 20_000
WEAKEST_LINK = 0.5


class Highlight(NamedTuple):
    span: Span
    kind: str  # its class
    insert: Html | None = None  # stands after the span


def marked(text: str, extent: Span, highlights: Iterable[Highlight]) -> Html:
    """The part `extent` of the text. Highlights may overlap, and reach out of it."""
    inside = [each for each in highlights if each.span.overlaps(extent)]
    edges = {edge for each in inside for edge in each.span if extent.start < edge < extent.end}
    inserts = defaultdict(list)
    for each in inside:
        inserts[each.span.end].append(each.insert)
    parts: list[str] = []
    for start, end in pairwise(sorted({*extent, *edges})):
        kinds = sorted({each.kind for each in inside if each.span.contains(Span(start, end))})
        piece = text[start:end]
        parts += [tag(".".join(["mark", *kinds]), piece) if kinds else piece, joined(inserts[end])]
    return joined(parts)


def document_html(document: Document) -> str:
    """The start of the text, with its sure causes and effects, and its recovered arguments."""
    text = document.text
    highlights = [each for each in _highlights(document) if each.span.start < MOST_CHARACTERS]
    passages = [
        tag(
            {"heading": "h4", "code": "pre"}.get(kind, f"p.{kind}"),
            marked(text, Span(span.start, min(span.end, MOST_CHARACTERS)), highlights),
        )
        for kind, span, _ in document.blocks or [Block("paragraph", Span(0, len(text)))]
        if span.start < MOST_CHARACTERS
    ]
    left = len(text) - MOST_CHARACTERS
    key = [tag("mark.cause", "cause"), " ", tag("mark.effect", "effect")]
    return styled(
        tag(
            "p.quiet", tag("b", document.name), document.date and f" · {document.date}", " · ", key
        ),
        tag("div.text", passages),
        tag("p.quiet", f"… and {left:,} more characters") if left > 0 else None,
    )


def _highlights(document: Document) -> Iterator[Highlight]:
    for link in document.causes:
        if link.confidence >= WEAKEST_LINK:
            yield from (Highlight(link.cause, "cause"), Highlight(link.effect, "effect"))
    for event in document.events:
        for missing in event.missing:
            if missing.filler:
                label = f"{missing.role}: {document[missing.filler.span]}"
                yield Highlight(event.head, "predicate", tag("span.recovered", label))
