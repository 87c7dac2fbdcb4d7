"""What a user says of a link, kept by its quotes as a Web Annotation."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from propter.kb.inference.wording import Wording
from propter.kb.store import value_of
from propter.kb.terms import Iri, Triple, escape, known, string, term, typed
from propter.text.document import CausalLink, CauseKind, Span

Verdict = Literal["confirmed", "rejected"]

CONTEXT = 64  # characters on each side of a quote


class Anchor(NamedTuple):
    """Finds a quote again in a text that has changed."""

    exact: str
    prefix: str
    suffix: str
    start: int  # when it was judged
    head: Span  # within the quote
    occurrences: int  # of its words in the text, when it was judged

    @classmethod
    def of(cls, text: str, quote: Span, head: Span) -> "Anchor":
        start, end = min(quote.start, head.start), max(quote.end, head.end)
        exact, within = text[start:end], Span(head.start - start, head.end - start)
        around = text[max(start - CONTEXT, 0) : start], text[end : end + CONTEXT]
        return cls(exact, *around, start, within, len(_occurrences(exact, text)))

    def find(self, wording: Wording, shift: int = 0) -> tuple[Span, Span] | None:
        """The quote and its head now. Lines may be wrapped anew."""
        text = wording.document.text
        prefix, suffix = _packed(self.prefix), _packed(self.suffix)

        def is_in_its_sentence(span: Span) -> bool:
            start, end = wording.sentence(span)
            before, after = _packed(text[start : span.start]), _packed(text[span.end : end])
            return (prefix.endswith(before) or before.endswith(prefix)) and (
                suffix.startswith(after) or after.startswith(suffix)
            )

        def fit(span: Span) -> tuple[int, int]:
            before = _packed(text[max(span.start - CONTEXT, 0) : span.start])
            after = _packed(text[span.end : span.end + CONTEXT])
            common = _in_common(before[::-1], prefix[::-1]) + _in_common(after, suffix)
            return common, -abs(span.start - self.start - shift)

        found = _occurrences(self.exact, text)
        if len(found) < self.occurrences:  # the one that was judged may be the one that is gone
            found = list(filter(is_in_its_sentence, found))
        if not found:
            return None
        quote = max(found, key=fit)
        places = [at for at in range(*quote) if not text[at].isspace()]
        first, end = (len(_packed(self.exact[:edge])) for edge in self.head)
        return quote, Span(places[first], places[end - 1] + 1)


class StoredJudgement(NamedTuple):
    iri: Iri
    verdict: Verdict
    effect: Anchor
    cause: Anchor
    kind: CauseKind
    at: str  # an xsd:dateTime
    by: str | None
    note: str | None

    def link(self, wording: Wording) -> CausalLink | None:
        """What was judged, in today's text. None where a quote is gone."""
        effect = self.effect.find(wording)
        cause = effect and self.cause.find(wording, effect[0].start - self.effect.start)
        if not effect or not cause or effect[1] == cause[1]:
            return None
        return CausalLink(effect[0], cause[0], effect[1], cause[1], self.kind, 1.0)

    def triples(self, base: str) -> Iterator[Triple]:
        node = term(self.iri)
        yield node, known("rdf:type"), known("oa:Annotation")
        yield from _described(
            node,
            "propter:Judgement",
            {
                "oa:motivatedBy": known("oa:assessing"),
                "propter:verdict": string(self.verdict),
                "propter:judgedKind": string(self.kind),
                "prov:generatedAtTime": typed(self.at, "dateTime"),
                "prov:wasAttributedTo": self.by and f"<{base}agent/{escape(self.by)}>",
                "dcterms:creator": self.by and string(self.by),
                "oa:bodyValue": self.note and string(self.note),
            },
        )
        for end, anchor in (("effect", self.effect), ("cause", self.cause)):
            yield node, known("oa:hasTarget"), f"<{self.iri}_{end}>"
            yield node, known(f"propter:{end}Target"), f"<{self.iri}_{end}>"
            yield from _target(f"{self.iri}_{end}", anchor)


def read_judgements(triples: Iterable[Triple]) -> list[StoredJudgement]:
    """Oldest first."""
    nodes: dict[str, dict[str, Any]] = defaultdict(dict)
    for subject, predicate, value in triples:
        nodes[subject[1:-1]][re.split("[#/]", predicate[:-1])[-1]] = value_of(value)

    def anchor(target: str) -> Anchor:
        quote, place, head = (nodes[f"{target}_{part}"] for part in ("quote", "place", "head"))
        words = quote["exact"], quote["prefix"], quote["suffix"]
        within = Span(head["start"], head["end"])
        return Anchor(*words, place["start"], within, quote["occurrences"])

    judgements = [
        StoredJudgement(
            Iri(iri),
            node["verdict"],
            anchor(node["effectTarget"]),
            anchor(node["causeTarget"]),
            node["judgedKind"],
            node["generatedAtTime"],
            node.get("creator"),
            node.get("bodyValue"),
        )
        for iri, node in list(nodes.items())
        if "verdict" in node
    ]
    return sorted(judgements, key=lambda each: (each.at.rstrip("Z"), each.iri))


def _target(iri: str, anchor: Anchor) -> Iterator[Triple]:
    target, quote, place, head = (f"<{iri}{part}>" for part in ("", "_quote", "_place", "_head"))
    source = {"oa:hasSource": f"<{iri.partition('#')[0]}>", "oa:hasSelector": quote}
    yield from _described(target, "oa:SpecificResource", source)
    yield target, known("oa:hasSelector"), place
    words = {f"oa:{part}": string(getattr(anchor, part)) for part in ("exact", "prefix", "suffix")}
    more = {"propter:occurrences": term(anchor.occurrences), "propter:headSelector": head}
    yield from _described(quote, "oa:TextQuoteSelector", {**words, **more})
    whole = Span(anchor.start, anchor.start + len(anchor.exact))
    for node, (start, end) in ((place, whole), (head, anchor.head)):
        edges: dict[str, str | None] = {"oa:start": term(start), "oa:end": term(end)}
        yield from _described(node, "oa:TextPositionSelector", edges)


def _described(node: str, class_name: str, values: dict[str, Any]) -> Iterator[Triple]:
    yield node, known("rdf:type"), known(class_name)
    yield from ((node, known(name), value) for name, value in values.items() if value)


def _occurrences(quote: str, text: str) -> list[Span]:
    """As whole words, with any white space between them, and either case at the start."""
    first, *rest = quote.split()
    words = [f"(?i:{re.escape(first[0])}){re.escape(first[1:])}", *map(re.escape, rest)]
    left, right = (edge.isascii() and edge.isalnum() for edge in (quote[0], quote[-1]))
    pattern = "(?<![A-Za-z0-9])" * left + r"\s+".join(words) + "(?![A-Za-z0-9])" * right
    return [Span(*found.span()) for found in re.finditer(pattern, text)]


def _in_common(one: str, other: str) -> int:
    """How many characters two texts share at their start."""
    differences = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def _packed(text: str) -> str:
    return "".join(text.split())
