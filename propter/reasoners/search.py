"""Finds the events that a question may be about, in one document or in all."""

from collections import defaultdict
from math import log
from typing import NamedTuple

import numpy as np

from propter.kb.base import Graphs
from propter.kb.index import SearchIndex, edition
from propter.neural.analysis import index_sections
from propter.neural.arrays import Array
from propter.neural.matching import ASKED, Section, match
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime
from propter.reasoners.stand_ins import with_stand_ins
from propter.text.document import Span

SECTIONS_MATCHED = (4, 12)  # at first, and where those do not settle it
SURE_FIT = 1.0  # log odds
CROWD = 3  # documents
RIVAL_ODDS = 4
LEAST_CHANCE = 0.002
MOST_EVENTS = 30


class Candidates(NamedTuple):
    """One document's events, scored for a question."""

    document: str
    heads: Array  # the span of each event's head
    scores: Array  # the columns of the `match` head

    @property
    def fit(self) -> float:
        """The log odds that the document has the event."""
        return float(np.logaddexp.reduce(self.scores[:, ASKED]))

    def likely(self, least_chance: float = LEAST_CHANCE) -> list[Span]:
        """The heads of the events worth a look, the likeliest first."""
        scores = self.scores[:, ASKED]
        order = np.argsort(-scores, kind="stable")[:MOST_EVENTS]
        kept = order[scores[order] >= self.fit + np.log(least_chance)]
        return [Span(*head) for head in self.heads[kept].tolist()]

    def odds(self, head: Span, column: int) -> float:
        """Even odds for an event in a section that was not matched."""
        scores = self.scores[self.heads[:, 0] == head.start, column]
        return float(np.exp(scores[0], dtype=float)) if len(scores) else 1.0


class EventSearch:
    def __init__(self, graphs: Graphs, runtime: Runtime) -> None:
        self.graphs, self.runtime = graphs, runtime
        self.index = SearchIndex(graphs.index_path)
        self.version = ""
        self.editions: dict[str, str] = {}  # by document name

    def refresh(self) -> None:
        """Indexes whatever the graph holds and the index lacks."""
        if (version := self.graphs.version()) == self.version and self.index.file.exists():
            return
        records, indexed = self.graphs.records(), self.index.editions()
        editions = {name: edition(record, self.runtime.name) for name, record in records.items()}
        for name, wanted in editions.items():
            if wanted not in indexed:
                document = self.graphs.document(name)
                sections = with_stand_ins(index_sections(document, self.runtime), document)
                self.index.put(wanted, document, sections)
        self.version, self.editions = version, editions

    def find(self, question: Reading, documents: list[str] | None) -> list[Candidates]:
        """The best-fitting document first."""
        self.refresh()
        names = {
            self.editions[name]: name
            for name in (self.editions if documents is None else documents)
        }
        matched: list[tuple[str, Section, Array, Array]] = []
        found: list[Candidates] = []
        for count in SECTIONS_MATCHED:
            sections = self.index.search(question.document.text, set(names), count, len(matched))
            matches = self.runtime.workers.map(lambda each: match(question, each[1]), sections)
            matched += [
                (names[key], section, *scores)
                for (key, section), scores in zip(sections, matches, strict=True)
            ]
            found = by_document(matched)
            if len(matched) < count or is_settled(found):
                break
        return found


def by_document(matched: list[tuple[str, Section, Array, Array]]) -> list[Candidates]:
    heads: dict[str, list[Array]] = defaultdict(list)
    scores: dict[str, list[Array]] = defaultdict(list)
    for name, section, events, odds in matched:
        heads[name].append(section.spans[events])
        scores[name].append(odds)
    found = [
        Candidates(name, np.concatenate(heads[name]), np.concatenate(scores[name]))
        for name in heads
    ]
    return sorted(found, key=lambda each: (-each.fit, each.document))


def rivals(found: list[Candidates]) -> list[Candidates]:
    """The documents that fit about as well as the best."""
    return [each for each in found if each.fit >= found[0].fit - log(RIVAL_ODDS)]


def is_settled(found: list[Candidates]) -> bool:
    """Further sections may hold the event if these do not, or more like it if many do."""
    return found[0].fit > SURE_FIT and len(rivals(found)) < CROWD
