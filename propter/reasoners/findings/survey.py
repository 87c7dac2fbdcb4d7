"""Goes through the chosen documents, working out anew only what has changed."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path

import numpy as np

from propter.kb.base import Graphs
from propter.kb.partial import Part
from propter.kb.store import Row
from propter.kb.terms import companion_iri, span_of
from propter.neural.arrays import Array
from propter.neural.keys import LEXICAL_PART
from propter.neural.matching import Section
from propter.neural.runtime import Runtime
from propter.reasoners.findings.digests import Digest, Digests, Kept
from propter.reasoners.findings.results import Statement
from propter.reasoners.findings.wording import Wording
from propter.reasoners.replies import Quote
from propter.reasoners.search import EventSearch
from propter.text.document import CausalLink, Document, Event, Span
from propter.version import VERSION

SAVED_TOGETHER = 50  # documents
VETOED = """SELECT ?effect ?cause {
    GRAPH ?inferences { ?link propter:status "vetoed" }
    ?link propter:effect ?effect ; propter:cause ?cause
}"""


class Source:
    """One stored document. Each part is read when it is first needed."""

    def __init__(self, survey: "Survey", name: str) -> None:
        self.survey, self.name = survey, name
        self._parts: set[Part] = set()
        self.links = survey.graphs.links(name)
        inferences = companion_iri(survey.graphs.base, "inferences", name)
        self.vetoed = sorted(
            (span_of(row["effect"]), span_of(row["cause"]))
            for row in survey.graphs.select(VETOED, inferences=inferences)
        )

    @cached_property
    def plain(self) -> Document:
        return self.survey.graphs.document(self.name, layers=False)

    def having(self, *parts: Part) -> Document:
        unread = [part for part in parts if part not in self._parts]
        self._parts.update(unread)
        return self.survey.graphs.with_parts(self.plain, *unread) if unread else self.plain

    @cached_property
    def events(self) -> dict[Span, Event]:
        """By their heads, and without their roles."""
        return {event.head: event for event in self.having("events").events}

    @cached_property
    def people(self) -> set[int]:
        """The head words of the mentions of persons."""
        rows = self.select(
            '?entity propter:entityType "person" . ?mention propter:refersTo ?entity '
            "OPTIONAL { ?mention propter:head ?head }"
        )
        return {self.wording.at(span_of(row["head"] or row["mention"])) for row in rows}

    def select(self, pattern: str) -> list[Row]:
        """In the document's own graph."""
        graph = self.survey.records[self.name].iri
        return self.survey.graphs.select(f"SELECT * {{ GRAPH <{graph}> {{ {pattern} }} }}")

    def is_actual(self, link: CausalLink) -> bool:
        """Whether the text says that both ends happened, or failed to."""
        ends = map(self.events.get, (link.cause_head, link.effect_head))
        return all(event.modality == "actual" for event in ends if event)

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.plain, self._sections)

    @cached_property
    def keys(self) -> Array:
        return np.concatenate([section.keys[:, LEXICAL_PART] for section in self._sections])

    @cached_property
    def _sections(self) -> list[Section]:
        return self.survey.digests.sections(self.survey.search.editions[self.name])

    def quote(self, span: Span) -> Quote:
        return Quote.of(self.plain, span)

    def statement(self, stance: str, span: Span) -> Statement:
        sentence = self.quote(self.sentence(span))
        return Statement(self.name, self.plain.origin, stance, self.quote(span), sentence)

    def sentence(self, span: Span) -> Span:
        return self.plain.sentences[self.sentence_number(span)]

    def sentence_number(self, span: Span) -> int:
        after = bisect_right(self.plain.sentences, span.start, key=lambda each: each.start)
        return max(after - 1, 0)


class Survey:
    def __init__(self, graphs: Graphs, runtime: Runtime, names: Iterable[str]) -> None:
        self.graphs, self.runtime = graphs, runtime
        self.search = EventSearch(graphs, runtime)
        self.search.refresh()
        self.digests = Digests(graphs.index_path)
        records = graphs.records()
        self.records = {name: records[name] for name in names if name in records}

    def each(self, kind: str, work: Callable[[Source], Digest]) -> dict[str, Digest]:
        """The digest of each document, by its name."""
        editions, snapshot = self.search.editions, f"{self.search.version} {_method()}"
        kept = self.digests.kept(kind, [editions[name] for name in self.records])
        due = [
            name
            for name in self.records
            if editions[name] not in kept or kept[editions[name]].snapshot != snapshot
        ]
        for start in range(0, len(due), SAVED_TOGETHER):
            fresh = {}
            for name in due[start : start + SAVED_TOGETHER]:
                source, old = Source(self, name), kept.get(editions[name])
                made_from = repr((_method(), self.records[name].model, source.links, source.vetoed))
                basis = sha256(made_from.encode()).hexdigest()
                digest = old.digest if old and old.basis == basis else work(source)
                fresh[editions[name]] = Kept(snapshot, basis, digest)
            self.digests.keep(kind, fresh)
            kept |= fresh
        return {name: kept[editions[name]].digest for name in self.records}


@cache
def _method() -> str:
    """Changes with the code and the weights that make digests."""
    here = Path(__file__).parent
    files = [*sorted(filter(Path.is_file, here.iterdir())), here.parent / "stems.py"]
    return sha256(b"".join([VERSION.encode(), *map(Path.read_bytes, files)])).hexdigest()[:16]
