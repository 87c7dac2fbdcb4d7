"""What the whole of a document shows of how it writes its times."""

from datetime import timedelta
from itertools import pairwise

from propter.reasoners.time.clocks import HALF_DAY, Clock
from propter.reasoners.time.entries import is_stamp
from propter.reasoners.time.written import Written, find_written
from propter.text.document import Block, Document


def written_in(document: Document, text: str, block: Block) -> list[Written]:
    """In code, only the stamps of a log that a person wrote: a machine's have seconds."""
    found = find_written(text, block.span)
    if block.kind != "code":
        return found
    return [
        each
        for each in found
        if each.clock and "second" not in each.clock and is_stamp(document, each.span, True)
    ]


def runs_backwards(stamps: list[Written]) -> bool:
    """As on a status page, which has the newest entry first."""
    steps = [
        (Clock.of(second.clock).since_midnight - Clock.of(first.clock).since_midnight)
        % (2 * HALF_DAY)
        for first, second in pairwise(stamps)
        if first.clock and second.clock and second.kind == "clock"
    ]
    back = sum(step > 1.5 * HALF_DAY for step in steps)
    return back > 1 and back > 2 * sum(timedelta() < step <= 1.5 * HALF_DAY for step in steps)


def day_first(everything: list[Written]) -> bool | None:
    """What the dates that have only one reading say of those that have two."""
    digits = [each.parts for each in everything if each.kind == "digits"]
    orders = {
        name == "one" for parts in digits for name in ("one", "other") if int(parts[name]) > 12
    }
    return orders.pop() if len(orders) == 1 else None
