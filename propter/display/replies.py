"""A reply of `why` or `effects`, given as its JSON. Each answer shows both ends of its link."""

from collections.abc import Iterator, Mapping
from typing import Any

from propter.display.documents import Highlight, marked
from propter.display.markup import Content, Html, styled, tag
from propter.text.document import Document, Span
from propter.version import VERSION

Json = Mapping[str, Any]
Documents = Mapping[str, Document]

CONTEXT = 300  # characters on either side of the evidence, in whole sentences
NO_ANSWER = {
    "no-such-event": "No such event was found in the text.",
    "no-cause-stated": "The text tells of this, but no link to another event was found.",
}
KINDS = {"explicit": "stated", "implicit": "read between the lines", "inferred": "inferred by rule"}
_HEAD = Html(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">"
    '<meta name="color-scheme" content="light dark">'
)


def reply_html(reply: Json) -> str:
    return styled(tag("h3", reply["question"]), _body(reply, {}))


def report_html(reply: Json, documents: Documents) -> str:
    """A whole page that loads nothing. Of `documents`, it holds only the passages cited."""
    footer = (
        f"Made by Propter {VERSION}. Every quote is exact. The links between them were found "
        "by a model or a rule, each with the confidence shown, and may be wrong."
    )
    content = styled(
        tag("h1", reply["question"]), _body(reply, documents), tag("footer.quiet", footer)
    )
    head = tag("head", _HEAD, tag("title", reply["question"]))
    return "<!doctype html>\n" + tag("html", head, tag("body.propter-report", content), lang="en")


def _body(reply: Json, documents: Documents) -> Iterator[Content]:
    if reply["answers"]:
        yield _answers(reply["answers"], documents)
    else:
        yield tag("p", reply.get("message") or NO_ANSWER.get(reply["status"]))
    if event := reply.get("event"):
        yield tag("blockquote", event["sentence"]["text"])
        yield tag("p.quiet", _citation(event, event["sentence"]))
    if supposed := reply.get("supposed"):
        yield tag("h4", "Only supposed by the text")
        yield _answers(supposed, documents)
    if rejected := reply.get("ruled_out"):
        yield tag("h4", "Ruled out by the text")
        yield (tag("blockquote", quote["text"]) for quote in rejected)


def _answers(answers: list[Json], documents: Documents) -> Html:
    return tag("ol.links", (_answer(answer, documents) for answer in answers))


def _answer(answer: Json, documents: Documents) -> Html:
    cause, effect = (tag(f"span.end.{end}", answer[end]["text"]) for end in ("cause", "effect"))
    facts = [KINDS[answer["kind"]], f"{answer['confidence']:.2f}", answer.get("judgement")]
    card = tag(
        "div.link",
        tag("div.ends", effect, tag("span.quiet", "← because"), cause),
        tag("p.quiet", " · ".join(filter(None, [*facts, _citation(answer, answer["cause"])]))),
        (tag("p.caveat", caveat) for caveat in _caveats(answer)),
        _passages(answer, documents.get(answer["document"])),
    )
    onward = answer["because"] + answer["then"]
    return tag("li", card, _answers(onward, documents) if onward else None)


def _caveats(answer: Json) -> Iterator[str]:
    if claimant := answer.get("claimed_by"):
        yield f"According to {claimant['text']}."
    if answer["stance"] == "likely":
        yield "The text gives this as likely, not as certain."
    for end in ("cause", "effect"):
        if (modality := answer[f"{end}_modality"]) != "actual":
            yield f"The text does not assert the {end}: it is {modality}."
    if rule := (answer.get("proof") or {}).get("rule"):
        yield f"By the rule {rule['name']}: {rule['sentence']}"
    for referent in answer["referents"]:
        yield f"“{referent['pronoun']['text']}” refers to {referent['means']['text']}."


def _passages(answer: Json, document: Document | None) -> Iterator[Html]:
    ends = [Highlight(_span(answer[end]), end) for end in ("cause", "effect")]
    if document:
        for extent in _in_context(document, [_span(quote) for quote in answer["evidence"]]):
            yield tag("blockquote", _paragraphs(document, extent, ends))
        return
    for quote in answer["evidence"]:
        shift = quote["start"]
        own = [Highlight(Span(a - shift, b - shift), kind) for (a, b), kind, _ in ends]
        yield tag("blockquote", marked(quote["text"], Span(0, len(quote["text"])), own))


def _paragraphs(document: Document, extent: Span, ends: list[Highlight]) -> Iterator[Html]:
    blocks = [block.span for block in document.blocks if block.span.overlaps(extent)]
    for start, end in blocks or [extent]:
        part = Span(max(start, extent.start), min(end, extent.end))
        yield tag("p", marked(document.text, part, ends))


def _in_context(document: Document, evidence: list[Span]) -> list[Span]:
    extents: list[Span] = []
    for span in sorted(evidence):
        reach = Span(span.start - CONTEXT, span.end + CONTEXT)
        near = [span, *filter(reach.contains, document.sentences)]
        start, end = min(each.start for each in near), max(each.end for each in near)
        if extents and not document.text[extents[-1].end : start].strip():
            start = extents.pop().start
        extents.append(Span(start, end))
    return extents


def _span(quote: Json) -> Span:
    return Span(quote["start"], quote["end"])


def _citation(source: Json, quote: Json) -> str:
    """By the document's name: a path would tell the report's reader of this machine."""
    places = (f", {unit} {quote[unit]}" for unit in ("page", "line") if quote[unit])
    return f"{source['document']}{next(places, '')}"
