"""Orders a document's events: by their times, by what the text states, then by the model."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from typing import NamedTuple

import networkx as nx

from propter.kb.times import FIRST_LEADS, SECOND_LEADS
from propter.reasoners.time.calendar import ticks, usual_offset
from propter.reasoners.time.entries import block_at, log_entries
from propter.reasoners.time.quotes import Quoter
from propter.text.document import Document, Span
from propter.text.periods import period_of
from propter.text.times import STATED, Order, TimeExpression

RELATIONS: dict[Order, str] = {
    **dict.fromkeys(("during", "equals", "starts", "finishes", "contains"), "at"),
    **{"overlapped-by": "from", "started-by": "from", "overlaps": "until", "finished-by": "until"},
    **{"before": "before", "meets": "before", "begins-before": "by"},
    **{"after": "after", "met-by": "after"},
}
CONVERSES: dict[Order, Order] = {"contains": "during", "before": "after", "after": "before"}


class Step(NamedTuple):
    quote: Span
    heads: tuple[Span, ...]  # of its events, and its stamp
    time: TimeExpression | None = None
    relation: str = ""  # to that time
    basis: str = "text"  # of its place: time, stated, model or text
    is_logged: bool = False
    place: int | None = None  # on the calendar: its own, or that of a step beside it


def sequence(document: Document) -> list[Step]:
    """Every step that the text tells of. Those that nothing ties to the calendar come last."""
    steps = _placed(document, sorted(_steps(document), key=lambda step: step.quote))
    number_of = {head: number for number, step in enumerate(steps) for head in step.heads}
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(range(len(steps)))
    for link in sorted(document.order, key=lambda link: -link.confidence):
        ends = [number_of.get(end) if end else None for end in (link.first, link.second)]
        first, second = ends if link.order in FIRST_LEADS else ends[::-1]
        if first is None or second is None or link.order not in FIRST_LEADS + SECOND_LEADS:
            continue
        if _may_lead(steps[first], steps[second], link.confidence) and not nx.has_path(
            graph, second, first
        ):
            graph.add_edge(first, second)
            for number in (first, second):
                if steps[number].basis == "text":
                    basis = "stated" if link.confidence >= STATED else "model"
                    steps[number] = steps[number]._replace(basis=basis)
    return _sorted(steps, graph)


def _steps(document: Document) -> list[Step]:
    times, quoter = {time.span: time for time in document.times}, Quoter(document)
    anchors = _anchors(document, times)
    entries = log_entries(document)
    stamps = {entry.stamp for entry in entries}
    heads = sorted(event.head for event in document.events)
    steps = []
    for stamp, body in (entry for entry in entries if document[entry.body]):
        quote = quoter.opening(body)
        inside = heads[bisect_left(heads, (quote.start,)) : bisect_left(heads, (quote.end,))]
        own = [head for head in inside if head not in anchors or anchors[head][0].span == stamp]
        steps.append(Step(quote, (stamp, *own), times[stamp], "at", "time", True))
    logged = {head for step in steps for head in step.heads}
    told = [head for head in quoter.told(set(anchors)) if head not in logged]
    for quote, group in quoter.quotes(told, anchors).items():
        anchor = next((anchors[head] for head in group if head in anchors), None)
        steps.append(
            Step(quote, tuple(group), *anchor, "time") if anchor else Step(quote, tuple(group))
        )
    # "Resolved 2024-03-05 14:05" has no verb to hang its time on.
    used = stamps | {step.time.span for step in steps if step.time}
    quoted = {quoter.sentence(step.quote) for step in steps if step.time or step.is_logged}
    for time in document.times:
        sentence = quoter.sentence(time.span)
        if time.span not in used and sentence not in quoted and quoter.dates_it(time, sentence):
            quoted.add(sentence)
            steps.append(Step(sentence, (time.span,), time, "at", "time"))
    whole = {step.quote for step in steps if step.time}
    return [step for step in steps if step.time or quoter.sentence(step.quote) not in whole]


def _anchors(
    document: Document, times: dict[Span, TimeExpression]
) -> dict[Span, tuple[TimeExpression, str]]:
    """Each event's most telling time: one that it is at, and the more exact the better."""
    found = defaultdict(list)
    for event, order, span, _ in document.order:
        if event in times and span not in times and order in CONVERSES:
            event, order, span = span, CONVERSES[order], event
        if event and span and event not in times and span in times and order in RELATIONS:
            time = times[span]
            if period_of(time.value) or time.value[5:7].isdigit() or ":" in time.value:
                found[event].append((time, RELATIONS[order]))
    return {
        event: min(each, key=lambda pair: (pair[1] not in ("at", "from"), -len(pair[0].value)))
        for event, each in found.items()
    }


def _placed(document: Document, steps: list[Step]) -> list[Step]:
    """A step with no date stands by the one before it in its paragraph, or else the one after."""
    periods = [period_of(step.time.value) if step.time else None for step in steps]
    usual, _ = usual_offset(list(filter(None, periods)))
    dated = {}
    for number, (step, period) in enumerate(zip(steps, periods, strict=True)):
        if period:
            moment = period.end if step.relation == "after" else period.start
            dated[number] = ticks(moment, usual) - (step.relation == "before")
    numbers, blocks = list(dated), [block_at(document, step.quote.start) for step in steps]
    placed = []
    for number, step in enumerate(steps):
        at = bisect_right(numbers, number)
        beside = [
            each for each in numbers[max(at - 1, 0) : at + 1] if blocks[each] == blocks[number]
        ]
        placed.append(step._replace(place=dated[beside[0]]) if beside else step)
    return placed


def _may_lead(first: Step, second: Step, confidence: float) -> bool:
    """Nothing overrules two times, and a guess moves no step away from its neighbours."""
    if first.place == second.place:
        return True
    if first.place is None or second.place is None or (first.time and second.time):
        return False
    return confidence >= STATED or first.place < second.place


def _sorted(steps: list[Step], graph: "nx.DiGraph[int]") -> list[Step]:
    """A step that must come before another is drawn up to it; the other is never held back."""
    keys = [(step.place is None, step.place or 0, number) for number, step in enumerate(steps)]
    for number in reversed(list(nx.topological_sort(graph))):
        step = steps[number]
        for later in graph.succ[number]:
            if not step.time or keys[later][:2] == keys[number][:2]:
                keys[number] = min(keys[number], keys[later])
    order = nx.lexicographical_topological_sort(graph, lambda number: keys[number])
    return [
        steps[number]._replace(place=None if keys[number][0] else keys[number][1])
        for number in order
    ]
