"""MEANTIME: the temporal order and the coreference of events, in the openings of news stories."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from lxml import etree

from propter.corpora.examples import Collage, Example, Probe
from propter.corpora.timeml import ASPECTS
from propter.text.dates import date_within
from propter.text.document import Document, Span
from propter.text.times import Tense, TimeExpression

ORDERS = {
    **dict.fromkeys(("BEFORE", "IBEFORE"), "before"),
    **dict.fromkeys(("AFTER", "IAFTER"), "after"),
    **dict.fromkeys(("INCLUDES", "BEGUN_BY", "ENDED_BY"), "includes"),
    **dict.fromkeys(("IS_INCLUDED", "BEGINS", "ENDS"), "included"),
    **dict.fromkeys(("SIMULTANEOUS", "IDENTITY"), "simultaneous"),
}
ANNOTATED_SENTENCES = 6


def read_meantime(data: Path) -> list[Example]:
    return [read_story(path) for path in sorted((data / "meantime" / "all").glob("*/*.xml"))]


def read_timed_stories(data: Path, split: str) -> list[Example]:
    """With dates, time expressions and tenses too. "dev" and "test" take every other story."""
    paths = sorted((data / "meantime" / "all").glob("*/*.xml"))
    return [read_story(path, with_time=True) for path in paths[split == "test" :: 2]]


def read_story(path: Path, with_time: bool = False) -> Example:
    root, collage = etree.parse(path).getroot(), Collage(path.stem)
    words: dict[str | None, Span] = {}
    for sentence, group in groupby(root.iter("token"), lambda token: token.get("sentence", "")):
        if int(sentence) < ANNOTATED_SENTENCES:
            words |= add_tokens(collage, group)
    mentions = {}
    for mention in root.iter("EVENT_MENTION", "ENTITY_MENTION", "TIMEX3"):
        anchors = [words[key] for each in mention if (key := each.get("t_id")) in words]
        if anchors:
            mentions[mention.get("m_id")] = Span(min(anchors).start, max(anchors).end)
        if with_time:
            _add_time(collage.example.document, mention, mentions.get(mention.get("m_id")))
    for link in root.iter("TLINK", "REFERS_TO"):
        ends = [mentions[key] for each in link if (key := each.get("m_id")) in mentions]
        if link.tag == "REFERS_TO" and ends:
            collage.example.chains.append(ends)
        elif len(ends) == 2 and (order := ORDERS.get(link.get("reltype", ""))):
            collage.example.probes.append(Probe("order", order, *ends))
    return collage.example


def add_tokens(collage: Collage, tokens: Iterable[etree._Element]) -> dict[str | None, Span]:
    """Appends a sentence, and gives the span of each of its tokens by its id."""
    forms = {token.get("t_id"): token.text or "_" for token in tokens}
    start, spans = collage.add(" ".join(forms.values())), {}
    for key, form in forms.items():
        spans[key] = Span(start, start + len(form))
        start += len(form) + 1
    return spans


def _add_time(document: Document, mention: etree._Element, span: Span | None) -> None:
    value, tense = mention.get("value", ""), mention.get("tense", "").lower()
    if mention.get("functionInDocument") == "CREATION_TIME":
        document.date = date_within(value)
    if span and mention.tag == "TIMEX3":
        document.times.append(TimeExpression(span, mention.get("type", ""), value))
    elif span and mention.get("pos") == "VERB" and tense in ("past", "present", "future"):
        document.tenses.append(Tense(span, tense, ASPECTS.get(mention.get("aspect", ""), ""), ""))
