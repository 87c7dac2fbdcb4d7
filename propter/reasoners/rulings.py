"""What a text says was not the cause. Goes by its words alone, so it needs only sentences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from propter.text.document import Document, Span

_ASIDE = r"(?:\w+ly |later |soon |since |then |also |in fact |now )*"
_BE = rf"{_ASIDE}(?:(?:has|have|had) {_ASIDE}been|was|were|is|are) {_ASIDE}"
_PROVED = rf"{_ASIDE}(?:turned out|proved|(?:was|were) {_ASIDE}(?:found|shown)) "
_WAS = rf"(?:{_BE}|{_PROVED}(?:to be |to have been )?)"
_WAS_NOT = rf"(?:{_BE}not |(?:was|were|is|are)n['’]t |{_PROVED}not to (?:be|have been) ){_ASIDE}"
_GUILTY = (
    r"(?:(?:the|a) (?:\w+ )?(?:cause|culprit|problem|reason|factor|issue|source|trigger)"
    r"|to blame|at fault|responsible|involved|related)"
)
# Each follows, or comes before, the thing that it clears.
FOLLOWING = re.compile(
    rf"\b(?:{_WAS_NOT}{_GUILTY}|{_WAS}(?:ruled out|exonerated|disproved|disproven|unrelated"
    r"|irrelevant|blameless|a red herring|a coincidence|coincidental|unfounded)"
    rf"|{_ASIDE}(?:had )?(?:played no (?:part|role)|had nothing to do|had no bearing)"
    r"|did(?: not|n['’]t) (?:cause|contribute))\b"
)
PRECEDING = re.compile(
    r"(?<!not )(?<!n['’]t )(?<!yet )(?<!been )(?<!be )\b(?:(?:ruled|rules) out|exonerated) "
    r"|(?:\bnot|n['’]t) (?:caused by|due to|the result of|because of) "
)
# These clear only what was already in doubt: debris is "cleared" too.
FOLLOWING_FAINTLY = re.compile(
    rf"\b{_WAS}(?:cleared|dismissed|discounted|rejected|dropped|abandoned|withdrawn|eliminated"
    r"|overturned|quashed|retracted|discredited|debunked"
    r"|wrong|false|untrue|incorrect|mistaken|not so|not the case|innocent"
    r"|fine|normal|healthy|sound|intact|clean|working)\b"
)
PRECEDING_FAINTLY = re.compile(
    r"\b(?:cleared|dismissed|discounted|rejected|eliminated|excluded|disproved"
    r"|no (?:evidence|sign|signs|trace|indication) (?:of|that)|nothing wrong with) "
)
CLAUSE_EDGE = re.compile(
    r"[,;:.!?()\"“”—–]|\s-\s|\b(?:but|when|although|though|as)\b"
    r"|\bthat\b(?! *$| (?:theory|idea|explanation|claim|cause|possibility))"
)
COMPLEMENT = re.compile(r" ?(?:(?:as (?:the|a) \w+ )?(?:of|for|with|to|in|on) |(?<=cause) )")


class RuledOut(NamedTuple):
    cause: Span
    sentence: Span
    effect: Span | None  # what it did not cause, where the sentence says so


def ruled_out(document: Document, faintly: bool = False) -> list[RuledOut]:
    """`faintly` gives instead the wordings that clear only a suspect: "the pump was fine"."""
    following = FOLLOWING_FAINTLY if faintly else FOLLOWING
    preceding = PRECEDING_FAINTLY if faintly else PRECEDING
    return [
        ruling
        for sentence in document.sentences
        for ruling in _rulings(document.text, sentence, following, preceding)
        if document[ruling.cause].strip()
    ]


def _rulings(
    text: str, sentence: Span, following: re.Pattern[str], preceding: re.Pattern[str]
) -> Iterator[RuledOut]:
    def before(end: int) -> Span:
        end = sentence.start + len(text[sentence.start : end].rstrip(", \n"))
        edges = [edge.end() for edge in CLAUSE_EDGE.finditer(text, sentence.start, end)]
        return _stripped(text, max(edges, default=sentence.start), end)

    def after(start: int) -> Span:
        edge = CLAUSE_EDGE.search(text, start, sentence.end)
        return _stripped(text, start, edge.start() if edge else sentence.end)

    for cue in following.finditer(text, *sentence):
        complement = COMPLEMENT.match(text, cue.end(), sentence.end)
        yield RuledOut(
            before(cue.start()), sentence, after(complement.end()) if complement else None
        )
    for cue in preceding.finditer(text, *sentence):
        has_effect = cue[0].startswith("n") and preceding is PRECEDING
        yield RuledOut(after(cue.end()), sentence, before(cue.start()) if has_effect else None)


def _stripped(text: str, start: int, end: int) -> Span:
    part = text[start:end]
    start += len(part) - len(part.lstrip())
    return Span(start, start + len(part.strip()))
