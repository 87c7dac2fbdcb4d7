"""Links documents one after another, and stores what is done every so often."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from propter.errors import PropterError
from propter.kb.base import DocumentRecord, Graphs
from propter.kb.errors import KnowledgeBaseBusy, UnknownDocument
from propter.kb.facts import Facts
from propter.linking.cache import Cache
from propter.linking.catalogues import Catalogue, FileCatalogue, facts_around
from propter.linking.choosing import link_document
from propter.linking.client import Client, RequestFailed, ServiceUnavailable
from propter.linking.reader import Reader
from propter.linking.remote import RemoteCatalogue, names_in
from propter.linking.services import SERVICES
from propter.linking.storing import Linked, Source, store
from propter.linking.wordings import Wordings

STORE_SECONDS = 30.0
MOST_FAILURES = 3  # documents in a row; then the fault is taken to be the service's


class Connection(NamedTuple):
    contact: str | None
    search_url: str | None
    sparql_url: str | None
    timeout: float
    refresh: bool


@dataclass
class LinkSummary:
    catalogue: str
    total: int  # documents
    documents: int = 0  # that are done
    entities: int = 0  # that are linked
    identities: set[str] = field(default_factory=set, repr=False)
    problems: list[str] = field(default_factory=list)
    waiting: str = ""  # why nothing happens at the moment

    def __str__(self) -> str:
        part = f"{self.documents:,} of " if self.documents < self.total else ""
        entities = _counted(self.entities, "entity", "entities")
        entries = _counted(len(self.identities), "entry", "entries")
        documents = _counted(self.total, "document", "documents")
        return f"Linked {entities} in {part}{documents} to {entries} of {self.catalogue}."


class Run:
    def __init__(
        self,
        graphs: Graphs,
        target: str | os.PathLike[str],
        connection: Connection,
        progress: Callable[[LinkSummary], object] | None,
    ) -> None:
        self._graphs, self._progress = graphs, progress or (lambda _: None)
        self._source = Source.of(graphs, target)
        self._summary = LinkSummary(self._source.name, 0)
        self._catalogue = self._open(target, connection)
        self._done: list[Linked] = []
        self._facts: dict[str, Facts] = {}

    def link(self, names: list[str], reader: Reader, least: float) -> LinkSummary:
        self._summary.total = len(names)
        records = self._graphs.records()
        try:
            self._link_all([records[name] for name in names if name in records], reader, least)
        except ServiceUnavailable as error:
            raise ServiceUnavailable(
                f"{error}\nNothing is lost: {self._summary.documents:,} of {len(names):,} "
                "documents are done, and the same command goes on from there."
            ) from error
        finally:
            self._store()
        return self._summary

    def _link_all(self, records: list[DocumentRecord], reader: Reader, least: float) -> None:
        failures, stored_at = 0, time.monotonic()
        for record in records:
            try:
                self._link_one(record, reader, least)
                failures = 0
            except UnknownDocument:
                self._summary.total -= 1  # removed meanwhile
            except RequestFailed as error:
                if (failures := failures + 1) == MOST_FAILURES:
                    raise ServiceUnavailable(str(error)) from error
                self._summary.problems.append(f"{record.name}: not linked, as {error}")
            self._report("")
            if time.monotonic() - stored_at > STORE_SECONDS:
                try:
                    self._store()
                except KnowledgeBaseBusy:
                    self._report("Another process is writing; the links are stored later")
                stored_at = time.monotonic()

    def _link_one(self, record: DocumentRecord, reader: Reader, least: float) -> None:
        document = self._graphs.document(record.name)
        if "entities" not in document.sources:
            self._summary.problems.append(
                f"{record.name}: has no entities; in English text, `enrich` finds them."
            )
            return
        lookup = self._catalogue.lookup(names_in(document, Wordings(document, reader)))
        links = link_document(document, lookup, reader, least)
        identities = {link.identity for link in links}
        for facts in facts_around(self._catalogue, identities - self._summary.identities):
            self._facts[facts.iri] = max(facts, self._facts.get(facts.iri, facts), key=_extent)
        self._done.append(Linked(record, links))
        self._summary.documents += 1
        self._summary.entities += len(links)
        self._summary.identities |= identities

    def _store(self) -> None:
        if self._done:
            stale = store(self._graphs, self._source, self._done, self._facts.values())
            self._summary.problems += [f"{name}: changed while it was linked." for name in stale]
            self._done = []

    def _report(self, waiting: str) -> None:
        self._summary.waiting = waiting
        self._progress(self._summary)

    def _open(self, target: str | os.PathLike[str], connection: Connection) -> Catalogue:
        if isinstance(target, str) and target in SERVICES:
            service = SERVICES[target].mirrored(connection.search_url, connection.sparql_url)
            user_agent = service.user_agent(connection.contact)
            cache = Cache(self._graphs.path, connection.refresh)
            client = Client(user_agent, connection.timeout, cache, self._report)
            return RemoteCatalogue(service, client, cache)
        if not (path := Path(target).expanduser()).is_file():
            raise PropterError(f"{os.fspath(target)!r} is not {', '.join(SERVICES)} or a file.")
        return FileCatalogue(path, self._source.iri + "/")


def _extent(facts: Facts) -> int:
    """An entry that is also another's class comes a second time, with its label alone."""
    return sum(map(bool, facts))


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"
