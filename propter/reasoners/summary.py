"""A document's summary: the sentences that are most nuclear in its RST tree (after Marcu 2000).

A parser's tree is least sure at its top, so a sentence's place and its words are weighed too.
Sentences are quoted whole, as a clause without its condition or its source may say another thing.
"""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate

from propter.reasoners.replies import Quote
from propter.text.document import Document, Span
from propter.text.pronouns import DEMONSTRATIVES, pronoun
from propter.text.rhetoric import children

SENTENCES = 3  # where no length is asked for
SATELLITE = 0.6  # what a satellite weighs beside its nucleus
LATER_NUCLEUS = 0.5  # and a nucleus beside the first
SIZE = 0.5  # the power by which a node's weight follows its share of its parent's text
PLACE = 0.6  # the power by which a sentence's weight falls with its number
DEPENDENT = 0.5  # for a sentence that leans on the one before
SHORTEST = 4  # words
TERM = re.compile(r"[^\W\d]{5,}")  # shorter words mostly say little of a topic
ASIDE = re.compile(
    r"[*†‡]|\W*all (?:dates and )?time(?:stamp)?s\b", re.I
)  # a footnote, a time zone
STATEMENT_END = re.compile(r"""[.!]["'”’)\]]*(\s*\[\d+\])*$""")


@dataclass(frozen=True)
class Nucleus:
    """A sentence of a summary. The most central has rank 1."""

    document: str
    rank: int
    text: str
    start: int
    end: int
    line: int | None
    page: int | None


def summarise(document: Document, sentences: int | None, words: int | None) -> list[Nucleus]:
    """At most so many sentences and words, in the order of the text; but never no sentence."""
    if sentences is None and words is None:
        sentences = SENTENCES
    chosen: list[Span] = []
    seen: set[str] = set()  # with no digits, as log lines repeat but for their times
    length = 0
    for sentence in ranked(document):
        wording = re.sub(r"[\W\d]+", " ", document[sentence].casefold())
        if wording in seen:
            continue
        seen.add(wording)
        length += len(document[sentence].split())
        if len(chosen) == sentences or (chosen and words is not None and length > words):
            break
        chosen.append(sentence)
    nuclei = [
        Nucleus(document.name, rank, **vars(Quote.of(document, sentence)))
        for rank, sentence in enumerate(chosen, 1)
    ]
    return sorted(nuclei, key=lambda nucleus: nucleus.start)


def ranked(document: Document) -> list[Span]:
    """The sentences that can stand in a summary, the most nuclear first."""
    candidates = _statements(document) or document.sentences
    starts = [sentence.start for sentence in candidates]
    weights = [0.0] * len(candidates)
    for unit, weight in _unit_weights(document, candidates):
        at = bisect_right(starts, unit.start) - 1
        if at >= 0 and candidates[at].overlaps(unit):
            weights[at] = max(weights[at], weight)
    uses = Counter(term for each in document.sentences for term in _terms(document[each]))

    def score(at: int) -> float:
        text = document[candidates[at]]
        standing = DEPENDENT if _leans_back(text) else 1
        return float(weights[at] * standing * _typicality(text, uses) / (at + 1) ** PLACE)

    return [candidates[at] for at in sorted(range(len(candidates)), key=score, reverse=True)]


def _terms(sentence: str) -> set[str]:
    return set(TERM.findall(sentence.casefold()))


def _typicality(sentence: str, uses: Counter[str]) -> float:
    """Above 1 as far as other sentences use its words."""
    terms = _terms(sentence)
    shared = math.fsum(math.log(uses[term]) for term in terms)
    return math.sqrt(1 + shared**2 / (len(sentence.split()) / 2 + 4))


def _statements(document: Document) -> list[Span]:
    """Not headings, cells, labels, footnotes, questions or what leads in to a list."""
    block_starts = [block.span.start for block in document.blocks]
    events = [event.head.start for event in document.events]

    def is_statement(sentence: Span) -> bool:
        text, block = document[sentence], bisect_right(block_starts, sentence.start) - 1
        is_prose = block < 0 or document.blocks[block].kind in ("paragraph", "item")
        predicates = bisect_left(events, sentence.end) - bisect_left(events, sentence.start)
        is_whole = bool(STATEMENT_END.search(text)) or (text[-1].isalnum() and predicates > 1)
        return is_prose and is_whole and len(text.split()) >= SHORTEST and not ASIDE.match(text)

    return list(filter(is_statement, document.sentences))


def _unit_weights(document: Document, candidates: list[Span]) -> list[tuple[Span, float]]:
    """Weight flows down the tree, and whole only to the first nucleus that holds a candidate."""
    tree = document.rhetoric
    starts, ends = [each.start for each in candidates], [each.end for each in candidates]
    totals = [0, *accumulate(each.end - each.start for each in candidates)]
    sizes = [
        totals[bisect_left(starts, node.span.end)] - totals[bisect_right(ends, node.span.start)]
        for node in tree
    ]
    weights = [(size / max(totals[-1], 1)) ** SIZE for size in sizes]  # these stay for roots
    found = []
    for at, below in enumerate(children(tree)):
        if not below:
            found.append((tree[at].span, weights[at]))
        held = [child for child in below if sizes[child] > 0]
        own = {child: _weight(tree[child].nuclearity, sizes[child] / sizes[at]) for child in held}
        nuclei = [child for child in held if tree[child].nuclearity == "nucleus"]
        if len(nuclei) == 1:
            own[nuclei[0]] = 1
        elif nuclei:
            own[nuclei[0]] /= LATER_NUCLEUS
        most = max(own.values(), default=1)
        for child in below:
            weights[child] = weights[at] * own.get(child, 0) / most
    return found


def _weight(nuclearity: str, share: float) -> float:
    return float((SATELLITE if nuclearity == "satellite" else LATER_NUCLEUS) * share**SIZE)


def _leans_back(sentence: str) -> bool:
    first = re.split(r"\W+", sentence.lstrip("\"'“‘("), maxsplit=1)[0]
    points = pronoun(first) in ("he", "she", "it", "they") or first.lower() in DEMONSTRATIVES
    return points or first.islower()
