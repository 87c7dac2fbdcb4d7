"""Tells mere sequence from a cause: "he locked up, and then the lights went out"."""

import re

from propter.text.document import CausalLink

SEQUENCE = re.compile(
    r"\b(?:then|afterwards?|later|subsequently|meanwhile|separately|coincidentally|elsewhere"
    r"|the same time)\b",
    re.I,
)
SINCE_A_DATE = re.compile(r"\bsince\s+(?:\w+\s+){0,2}\d{4}\W*(?:when\s+)?$", re.I)
ADJACENT = 45  # characters


def is_mere_sequence(text: str, link: CausalLink) -> bool:
    """Whether the text puts the two ends side by side with a word of time, and none of cause."""
    before = max(link.cause.start - ADJACENT, 0)
    date = SINCE_A_DATE.search(text, before, link.cause.end)
    if date and date.start() <= link.cause.start:  # the date itself is taken for the cause
        return True
    if link.kind == "implicit" and SINCE_A_DATE.search(text, before, link.cause.start):
        return True
    first, second = sorted([link.cause, link.effect])
    if link.kind != "implicit" or second.start - first.end > ADJACENT:
        return False
    return bool(SEQUENCE.search(text, first.end, max(link.cause_head, link.effect_head).start))
