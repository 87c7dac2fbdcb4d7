"""A document as a person reads it: each sentence, and under it what the layers say of it."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from click import style

from propter.cli.terminal import one_line, place, printable

if TYPE_CHECKING:
    from propter.text.document import Document, Event, Span

Remarks = Iterator[tuple[int, str]]  # each with the offset that it is about

LONGEST_EXCERPT = 60  # characters
WEAKEST_LINK = 0.4  # the graph also holds long shots, which would bury the rest
ROLE_LABELS = {"ARG0": "by", "ARG1": "of"}  # the other numbers mean no one thing


def _roles(document: Document) -> Remarks:
    for event in document.events:
        if event.roleset or event.arguments:
            roles = [f"[{each.role} {_excerpt(document, each.span)}]" for each in event.arguments]
            label = ", ".join([event.roleset or event.lemma, *_status(event)])
            yield event.head.start, " ".join([f"{document[event.head]} ({label})", *roles])


def _factuality(document: Document) -> Remarks:
    for event in document.events:
        if status := _status(event):
            yield event.head.start, f"{document[event.head]}: {', '.join(status)}"


def _units(document: Document) -> Remarks:
    return ((unit.start, document[unit]) for unit in document.units)


def _relations(document: Document) -> Remarks:
    for relation in document.relations:
        marker = f'"{document[relation.connective]}"' if relation.connective else relation.kind
        ends = " ".join(f"[{_excerpt(document, end)}]" for end in (relation.first, relation.second))
        offset = max(relation.first.start, relation.second.start)
        yield offset, f"{relation.sense} ({marker}, {relation.confidence:.2f}) {ends}"


def _causes(document: Document) -> Remarks:
    for link in document.causes:
        if link.confidence >= WEAKEST_LINK:
            kind = link.kind if link.stance == "stated" else f"{link.kind}, {link.stance}"
            ends = f"[{_excerpt(document, link.effect)}] because [{_excerpt(document, link.cause)}]"
            yield link.effect_head.start, f"{ends} ({kind}, {link.confidence:.2f})"


def _missing(document: Document) -> Remarks:
    for event in document.events:
        roles = [
            f"[{role} {_excerpt(document, filler.span)} ({method}, {confidence:.2f})]"
            if filler
            else f"[{role} {'definite' if definite else 'indefinite'}]"
            for role, definite, filler, confidence, method in event.missing
        ]
        if roles:
            yield event.head.start, " ".join([f"{document[event.head]} ({event.roleset})", *roles])


def _entities(document: Document) -> Remarks:
    """Each mention, with the first one of its entity."""
    for entity in document.entities:
        first, *others = (_excerpt(document, mention.span) for mention in entity.mentions)
        remarks = [f"{first} ({entity.type})", *(f"{text} = {first}" for text in others)]
        yield from zip((mention.head.start for mention in entity.mentions), remarks, strict=True)


def _centering(document: Document) -> Remarks:
    for sentence, forward, backward, transition in document.centering:
        center = f" [{_excerpt(document, backward.span)}]" if backward else ""
        ranking = " > ".join(_excerpt(document, mention.span) for mention in forward)
        yield sentence.start, f"{transition}{center}" + (f": {ranking}" if ranking else "")


def _recovered(document: Document) -> list[tuple[int, str]]:
    """The implicit arguments, each with the offset at which it is put into the text."""
    return [
        (event.head.end, f"[{ROLE_LABELS.get(role, role)}: {_excerpt(document, filler.span)}]")
        for event in sorted(document.events, key=lambda event: event.head.end)
        for role, _, filler, _, _ in event.missing
        if filler
    ]


LAYERS: dict[str, tuple[Callable[[Document], Remarks], str]] = {
    "causes": (_causes, "yellow"),
    "relations": (_relations, "magenta"),
    "roles": (_roles, "cyan"),
    "implicit": (lambda _: iter(()), "blue"),  # stands in the sentence, not under it
    "missing": (_missing, "blue"),
    "entities": (_entities, "green"),
    "centering": (_centering, "magenta"),
    "factuality": (_factuality, "red"),
    "units": (_units, "green"),
}
DEFAULT_LAYERS = ("implicit", "causes", "relations", "roles")


def document_lines(document: Document, layers: Collection[str]) -> Iterator[str]:
    yield style(one_line(document.name), bold=True)
    facts = {"title": document.title, "date": document.date, "file": document.origin}
    for key, value in [*facts.items(), *document.metadata.items()]:
        if value:
            yield style(one_line(f"{key}: {value}"), dim=True)
    code = {block.span for block in document.blocks if block.kind == "code"}
    headings = {block.span.start for block in document.blocks if block.kind == "heading"}
    passages = sorted({*document.sentences, *code})
    remarks = _remarks_by_passage(document, passages, layers)
    recovered = _recovered(document) if "implicit" in layers else []
    for index, span in enumerate(passages):
        yield ""
        if span in code:
            yield style(printable(document[span]), dim=True)
            continue
        where = place(document.line_at(span.start), document.page_at(span.start))
        sentence = _sentence(document, span, recovered, bold=span.start in headings)
        yield f"{sentence}  {style(f'({where})', dim=True)}" if where else sentence
        yield from remarks[index]


def _sentence(document: Document, span: Span, recovered: list[tuple[int, str]], bold: bool) -> str:
    first, last = (bisect_right(recovered, edge, key=lambda each: each[0]) for edge in span)
    parts, start = [], span.start
    for offset, argument in recovered[first:last]:
        parts += [document.text[start:offset], f" {argument}"]
        start = offset
    return style(one_line("".join([*parts, document.text[start : span.end]])), bold=bold)


def _remarks_by_passage(
    document: Document, passages: list[Span], layers: Iterable[str]
) -> dict[int, list[str]]:
    starts = [span.start for span in passages]
    width = max(map(len, LAYERS))
    remarks = defaultdict(list)
    for layer in dict.fromkeys(layers):
        describe, colour = LAYERS[layer]
        for offset, remark in sorted(describe(document), key=lambda each: each[0]):
            line = f"  {style(layer.ljust(width), fg=colour)} {one_line(remark)}"
            remarks[bisect_right(starts, offset) - 1].append(line)
    return remarks


def _status(event: Event) -> list[str]:
    return [each for each in (event.polarity, event.modality) if each not in ("positive", "actual")]


def _excerpt(document: Document, span: Span) -> str:
    text, half = document[span], LONGEST_EXCERPT // 2
    return text if len(text) <= LONGEST_EXCERPT + 5 else f"{text[:half]} ... {text[-half:]}"
