"""What a timeline quotes: a whole sentence, or its clauses where they stand apart in time."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from itertools import groupby, pairwise

from propter.reasoners.time.entries import block_at
from propter.text.document import Document, Span
from propter.text.times import STATED, TimeExpression

ENTRY_LENGTH = 160  # characters, beyond which no further sentence of a log's entry is quoted
LABEL = 60  # characters of what a line says before its time
JOINT = re.compile(r"(?:[\s,;:–—-]|(?:and|but|after|before|once|until|then)\b(?!\sthat))*", re.I)
DANGLING = " ,;:–—-\n"
BREAK = re.compile(
    r"[,;] (?:and|but|then|after|before|until)\b| (?:and|but|after|before|until)\b|[,;] "
)


class Quoter:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.events = {event.head: event for event in document.events}
        self.tenses = {tense.head: tense for tense in document.tenses}
        stated = [link for link in document.order if link.confidence >= STATED]
        self.against_the_text = {
            (link.second, link.first)
            for link in stated
            if link.order == "begins-before" and link.first and link.second
            if link.second < link.first
        }

    def sentence(self, span: Span) -> Span:
        sentences = self.document.sentences
        number = bisect_right(sentences, span.start, key=lambda sentence: sentence.start) - 1
        return sentences[number] if number >= 0 and sentences[number].overlaps(span) else span

    def opening(self, body: Span) -> Span:
        """Its first sentence, and as many more as keep it short."""
        sentences = self.document.sentences
        first = bisect_right(sentences, body.start, key=lambda sentence: sentence.end)
        last = bisect_right(sentences, body.start + ENTRY_LENGTH, key=lambda each: each.end) - 1
        end = sentences[max(first, last)].end if first < len(sentences) else body.end
        return Span(body.start, min(end, body.end))

    def dates_it(self, time: TimeExpression, sentence: Span) -> bool:
        """As in "Resolved 2024-03-05 14:05" and "On 5 March, an outage"; not "Date: 5 March"."""
        text = self.document.text
        before, after = text[sentence.start : time.span.start], text[time.span.end : sentence.end]
        if not re.match(r"....-\d\d-\d\d|.*:", time.value) or self._is_heading(time.span):
            return False
        if re.search(r"(?:^|[–—:] )(?:On|At) (?:about |around |approximately )?$", before):
            return True
        words = set(re.findall(r"[a-z]{4,}", before.lower())) - {"date", "time"}
        return ":" in time.value and bool(words) and len(before) < LABEL and not after.strip(" .")

    def _is_heading(self, span: Span) -> bool:
        blocks = self.document.blocks
        return bool(blocks) and blocks[block_at(self.document, span.start)].kind == "heading"

    def told(self, timed: set[Span]) -> list[Span]:
        """The events that are told as facts: with a time, or in the past or the perfect."""
        heads = []
        for head, event in sorted(self.events.items()):
            tense = self.tenses.get(head)
            is_past = tense and (tense.tense == "past" or tense.aspect.startswith("perfect"))
            is_fact = event.modality == "actual" and (head in timed or is_past)
            if is_fact and not self._is_heading(head):
                heads.append(head)
        return heads

    def quotes(self, heads: list[Span], times: Mapping[Span, object]) -> dict[Span, list[Span]]:
        """Each quote with its events."""
        quotes: dict[Span, list[Span]] = {}
        for sentence, inside in groupby(heads, self.sentence):
            group = list(inside)
            bounds = [sentence.start, *self._cuts(group, times), sentence.end]
            for start, end in pairwise(bounds):
                own = group[bisect_left(group, (start,)) : bisect_left(group, (end,))]
                quotes[sentence if len(bounds) == 2 else self._trimmed(start, end)] = own
        return quotes

    def _cuts(self, heads: list[Span], times: Mapping[Span, object]) -> list[int]:
        """Before a clause with a time of its own, or that the sentence tells out of turn."""
        cuts, time = [], times.get(heads[0])
        for before, head in pairwise(heads):
            is_apart = head in times and time is not None and times[head] != time
            time = times.get(head, time)
            if (is_apart or (before, head) in self.against_the_text) and (
                cut := self._cut(before, head)
            ):
                cuts.append(cut)
                time = times.get(head)
        return cuts

    def _cut(self, before: Span, head: Span) -> int | None:
        """The last joint ahead of a clause that has a subject of its own."""
        spans = [each.span for each in self.events[head].arguments if each.span.start >= before.end]
        start = min([head, *spans]).start
        joints = list(BREAK.finditer(self.document.text, before.end, start + 8))
        joints = [joint for joint in joints if joint.start() < start]
        return joints[-1].start() if joints and start < head.start else None

    def _trimmed(self, start: int, end: int) -> Span:
        text = self.document.text
        joint = JOINT.match(text, start, end) if text[start] in DANGLING else None
        start = joint.end() if joint else start
        return Span(start, start + len(text[start:end].rstrip(DANGLING)))
