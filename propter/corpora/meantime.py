"""MEANTIME: the temporal order and the coreference of events, in the openings of news stories."""

from itertools import groupby
from pathlib import Path

from lxml import etree

from propter.corpora.examples import Collage, Example, Probe
from propter.text.document import Span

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


def read_story(path: Path) -> Example:
    root, collage = etree.parse(path).getroot(), Collage(path.stem)
    words = {}
    for sentence, group in groupby(root.iter("token"), lambda token: token.get("sentence", "")):
        tokens = {token.get("t_id"): token.text or "_" for token in group}
        if int(sentence) < ANNOTATED_SENTENCES:
            start = collage.add(" ".join(tokens.values()))
            for key, form in tokens.items():
                words[key] = Span(start, start + len(form))
                start += len(form) + 1
    mentions = {}
    for mention in root.iter("EVENT_MENTION", "ENTITY_MENTION", "TIMEX3"):
        anchors = [words[key] for each in mention if (key := each.get("t_id")) in words]
        if anchors:
            mentions[mention.get("m_id")] = Span(min(anchors).start, max(anchors).end)
    for link in root.iter("TLINK", "REFERS_TO"):
        ends = [mentions[key] for each in link if (key := each.get("m_id")) in mentions]
        if link.tag == "REFERS_TO" and ends:
            collage.example.chains.append(ends)
        elif len(ends) == 2 and (order := ORDERS.get(link.get("reltype", ""))):
            collage.example.probes.append(Probe("order", order, *ends))
    return collage.example
