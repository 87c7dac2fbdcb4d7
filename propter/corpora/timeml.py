"""TimeML 1.2 (Pustejovsky et al. 2003): events, time expressions and their order."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from propter.corpora.files import Malformed, attribute, line_of, read_xml
from propter.text.characters import clean, one_line
from propter.text.dates import date_within
from propter.text.document import Document, Event, Modality, Span
from propter.text.plain import laid_out
from propter.text.times import Order, TemporalLink, Tense, TimeExpression

ORDERS: dict[str, Order] = {
    "BEFORE": "before",
    "AFTER": "after",
    "IBEFORE": "meets",
    "IAFTER": "met-by",
    "BEGINS": "starts",
    "BEGUN_BY": "started-by",
    "ENDS": "finishes",
    "ENDED_BY": "finished-by",
    "IS_INCLUDED": "during",
    "INCLUDES": "contains",
    # An event that is DURING a time lasts all of it.
    **dict.fromkeys(("SIMULTANEOUS", "IDENTITY", "DURING", "DURING_INV"), "equals"),
}
UNORDERED = ("VAGUE", "NONE", "UNKNOWN", "OVERLAP", "BEFORE-OR-OVERLAP", "OVERLAP-OR-AFTER")
ASPECTS = {
    "NONE": "simple",
    "PROGRESSIVE": "progressive",
    "PERFECTIVE": "perfect",
    "PERFECTIVE_PROGRESSIVE": "perfect-progressive",
}
MODALITIES: dict[str, Modality] = {
    **dict.fromkeys(("can", "could", "may", "might"), "possible"),
    **dict.fromkeys(("would", "if"), "conditional"),
    **dict.fromkeys(("must", "should", "have to", "have_to", "ought"), "required"),
    **dict.fromkeys(("will", "shall"), "future"),
}
Marked = dict[etree._Element, Span]


def read_timeml(path: Path) -> tuple[Document, dict[str, Span]]:
    """The text of <TEXT> with its annotations, and the span of each event instance by `eiid`."""
    root = read_xml(path)
    if root.tag != "TimeML":
        raise Malformed(path, line_of(root), f"the root is <{root.tag}>, not <TimeML>")
    text, marked = _flattened(next(root.iter("TEXT"), root))
    document = laid_out(path.stem, text)
    document.title = one_line(str(root.xpath("string(//TITLE)"))) or None
    document.sources["time"] = "timeml"
    ends: dict[str, Span | None] = {}
    for element in root.iter("TIMEX3"):
        span, value = marked.get(element), element.get("value", "")
        if span:
            document.times.append(TimeExpression(span, element.get("type", "DATE"), value))
            ends[attribute(path, element, "tid")] = span
        is_date = element.get("functionInDocument") in ("CREATION_TIME", "PUBLICATION_TIME")
        if is_date or any(True for _ in element.iterancestors("DCT")):
            document.date = document.date or date_within(value)
            ends.setdefault(attribute(path, element, "tid"), None)
    instances = _add_events(path, root, marked, document)
    document.order = list(_links(path, root, ends | instances))
    return document, instances


def _flattened(body: etree._Element) -> tuple[str, Marked]:
    """The text without its tags, and the span of each element that holds some."""
    parts: list[str] = []
    starts, offset = {}, 0
    spans: Marked = {}
    for action, element in etree.iterwalk(body, events=("start", "end")):
        if action == "start":
            starts[element] = offset
        else:
            spans[element] = Span(starts[element], offset)
        part = element.text if action == "start" else None if element is body else element.tail
        parts.append(clean(part or ""))
        offset += len(parts[-1])
    text = "".join(parts)
    lead = len(text) - len(text.lstrip())
    marked = {}
    for element, (start, end) in spans.items():
        if words := text[start:end].strip():
            first = text.index(words, start) - lead
            marked[element] = Span(first, first + len(words))
    return text.strip(), marked


def _add_events(
    path: Path, root: etree._Element, marked: Marked, document: Document
) -> dict[str, Span]:
    events = {attribute(path, each, "eid"): each for each in root.iter("EVENT")}
    # Some corpora write an instance's attributes on the event itself.
    described = {event: event for event in events.values()}
    instances = {each.get("eiid", ""): each for each in events.values() if each.get("eiid")}
    for instance in reversed(list(root.iter("MAKEINSTANCE"))):
        key = attribute(path, instance, "eventID")
        if key not in events:
            raise Malformed(path, line_of(instance), f"there is no event {key}")
        described[events[key]] = instance
        instances[attribute(path, instance, "eiid")] = events[key]
    for element, instance in described.items():
        if not (span := marked.get(element)):
            continue
        tense = instance.get("tense", "").lower()
        tense = tense if tense in ("past", "present", "future") else ""
        modality = MODALITIES.get(instance.get("modality", "").lower(), "actual")
        event = Event(span, element.get("stem") or document[span].lower())
        event.polarity = "negative" if instance.get("polarity") == "NEG" else "positive"
        event.modality = "future" if (tense, modality) == ("future", "actual") else modality
        document.events.append(event)
        aspect = ASPECTS.get(instance.get("aspect", ""), "")
        aspect = aspect if tense or aspect != "simple" else ""
        vendler = "state" if element.get("class") in ("STATE", "I_STATE") else ""
        document.tenses.append(Tense(span, tense, aspect, vendler))
    return {key: marked[event] for key, event in instances.items() if event in marked}


def _links(
    path: Path, root: etree._Element, ends: dict[str, Span | None]
) -> Iterator[TemporalLink]:
    """Links to what stands outside the text, such as in the title, are passed over."""
    declared = {each.get(key) for each in root.iter() for key in ("eiid", "tid")}
    for link in root.iter("TLINK"):
        first = link.get("eventInstanceID") or attribute(path, link, "timeID")
        second = link.get("relatedToEventInstance") or attribute(path, link, "relatedToTime")
        kind = attribute(path, link, "relType")
        if unknown := {first, second} - declared:
            raise Malformed(path, line_of(link), f"there is no event or time {min(unknown)}")
        if kind not in (*ORDERS, *UNORDERED):
            raise Malformed(path, line_of(link), f"unknown relType {kind!r}")
        if kind in ORDERS and first in ends and second in ends and ends[first] != ends[second]:
            yield TemporalLink(ends[first], ORDERS[kind], ends[second])
