"""The one writer of a knowledge base.

It changes a private copy of the newest snapshot, and publishes that as the next. So a change is
whole or absent however the process ends, and documents can be loaded in bulk.
"""

import shutil
import time
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import get_args

from propter.kb import folder, snapshots
from propter.kb.errors import UnknownDocument
from propter.kb.inference.engine import Counts
from propter.kb.inference.reasoner import Reasoner, gather_shared, shipped_checksum
from propter.kb.inference.rules import RuleError, RuleSet, rules_iri
from propter.kb.patterns import PatternRow, PatternsName, pattern_triples, patterns_iri
from propter.kb.rebuild import rebuild
from propter.kb.records import Catalogue, DocumentRecord
from propter.kb.store import Store, parse_turtle
from propter.kb.terms import Companion, Iri, Triple, companion_iri, document_iri
from propter.kb.triples import document_triples
from propter.ontology import ONTOLOGY, ontology_turtle
from propter.text.document import Document

PUBLISH_SECONDS = 5.0
PUBLISH_TRIPLES = 150_000  # bounds the memory that waiting documents take

# Each load adds small files, which slow every reader. They are merged past this many.
SPARE_FILES = 80
BYTES_PER_FILE = 8_000_000


@contextmanager
def writing(path: Path, base: str | None) -> Iterator["Writer"]:
    with folder.locked(path, base) as actual_base:
        writer = Writer(path, actual_base)
        try:
            if not snapshots.versions(path):
                writer.publish()
            yield writer
            writer.compact()  # not after Ctrl-C, which must be quick
        finally:
            writer.close()


class Writer:
    """Made by `Graphs.writing`. Readers see its changes within seconds, or when it ends."""

    def __init__(self, path: Path, base: str) -> None:
        self._path = path
        self._base = base
        self._work = path / snapshots.WORK
        self._store: Store | None = None
        self._copies = 0  # that were thrown away
        self._published_at = time.monotonic()
        self.problems: list[str] = []  # each names a user's rule that had to be left out
        self._reasoner: Reasoner | None = None
        # A document's graphs and its record wait together, so that Ctrl-C cannot part them.
        self._waiting: dict[str, tuple[dict[Iri, list[Triple]], DocumentRecord | None]] = {}
        self._waiting_patterns: dict[PatternsName, tuple[list[Triple], str]] = {}
        self._waiting_graphs: dict[Iri, list[Triple]] = {}
        self._waiting_triples = 0
        self._closed = False
        with folder.reporting_write_failure(path):
            shutil.rmtree(self._work, ignore_errors=True)
            self._work.mkdir()
        newest = snapshots.newest(path)
        self._catalogue = newest.catalogue if newest else Catalogue()

    def put(self, document: Document, record: DocumentRecord | None = None) -> DocumentRecord:
        """Add a document, or replace the one of its name. Returns its completed record.

        The rules run on it, and its judgements find their links again.
        """
        self._require_open()
        record = record or DocumentRecord()
        record = replace(
            record,
            name=document.name,
            iri=document_iri(self._base, document.name),
            title=document.title,
            date=document.date,
            origin=document.origin or record.origin,
            words=record.words or len(document.words) or len(document.text.split()),
        )
        stored = self._catalogue.documents.get(document.name)
        if stored and (stored.fingerprint, stored.model) != (record.fingerprint, record.model):
            self._waiting_graphs[companion_iri(self._base, "identities", document.name)] = []
        triples = document_triples(document, self._base)
        self._change(document.name, triples, self._inferred(document, triples), record)
        return record

    def remove(self, name: str) -> None:
        waiting = self._waiting.get(name)
        if (waiting[1] if waiting else self._catalogue.documents.get(name)) is None:
            raise UnknownDocument(name)
        for kind in set(get_args(Companion)) - {"inferences"}:
            self._waiting_graphs[companion_iri(self._base, kind, name)] = []
        self._change(name, [], [], None)

    def infer(self, rules: RuleSet) -> Counts:
        """Put these rules in force and run them on all documents, or else change nothing."""
        self._require_open()
        self._publish_waiting()
        counts: Counts = Counter()
        with closing(Reasoner(self._base, rules)) as reasoner, self._all_or_nothing() as store:
            reasoner.try_rules()
            changed = {rules_iri(self._base): rules.triples(self._base)}
            for name in self._catalogue.documents:
                changed |= self._inferred_again(reasoner, name, self._judgements(name), counts)
                if sum(map(len, changed.values())) > PUBLISH_TRIPLES:
                    store.replace(changed)
                    changed = {}
            store.replace(changed)
        self._forget_rules()
        return counts

    def put_judgements(self, name: str, judgements: list[Triple]) -> None:
        """Replace those of a document, and with them what follows from them."""
        self._require_open()
        self._publish_waiting()
        changed = self._inferred_again(self._rules_in_force(), name, judgements, Counter())
        with self._all_or_nothing() as store:
            store.replace(changed | {companion_iri(self._base, "judgements", name): judgements})

    def put_graph(self, graph: Iri, triples: list[Triple]) -> None:
        """Replace a graph that is no document's own; with no triples, remove it."""
        self._require_open()
        self._waiting_graphs[graph] = triples
        self._count(triples)

    def put_patterns(
        self, name: PatternsName, patterns: Iterable[PatternRow], checksum: str | None = None
    ) -> None:
        """Replace a graph of role patterns. `checksum` may stand for what they were made from."""
        self._require_open()
        triples = pattern_triples(patterns_iri(self._base, name), patterns)
        if checksum is None:
            checksum = f"{zlib.crc32(repr(sorted(triples)).encode()):08x}"
        self._waiting_patterns[name] = (triples, checksum)

    def patterns_checksum(self, name: PatternsName) -> str | None:
        """Of the patterns last put under this name, if any. Does not open the store."""
        waiting = self._waiting_patterns.get(name)
        return waiting[1] if waiting else self._catalogue.patterns.get(name)

    def publish(self) -> None:
        """Let readers see every change so far. After an interruption, it can simply run again."""
        with folder.reporting_write_failure(self._path):
            store = self._private_store()
            shared = self._changed_ontology() | self._changed_patterns() | self._changed_rules()
            store.replace(shared | self._changed_documents() | self._waiting_graphs)
            gather_shared(store, self._base)
            self._update_catalogue()
            snapshots.publish(self._path, store, self._catalogue)
        self._waiting, self._waiting_patterns, self._waiting_triples = {}, {}, 0
        self._waiting_graphs = {}
        snapshots.prune(self._path)
        self._published_at = time.monotonic()

    def compact(self) -> None:
        """Publish what waits, and merge the store's files if they have become many."""
        self._publish_waiting()
        if self._store is not None and self._is_fragmented():
            with folder.reporting_write_failure(self._path):
                self._store.compact()
            self.publish()

    def close(self) -> None:
        try:
            self._publish_waiting()
        finally:
            self._closed, self._store = True, None
            self._forget_rules()
            snapshots.prune(self._path)
            shutil.rmtree(self._work, ignore_errors=True)

    def _publish_waiting(self) -> None:
        if self._waiting or self._waiting_patterns or self._waiting_graphs:
            self.publish()

    def _require_open(self) -> None:
        if self._closed:
            raise RuntimeError("a writer is used after its `with` block")

    def _change(
        self,
        name: str,
        triples: list[Triple],
        inferred: list[Triple],
        record: DocumentRecord | None,
    ) -> None:
        self._require_open()
        inferences = companion_iri(self._base, "inferences", name)
        graphs = {document_iri(self._base, name): triples, inferences: inferred}
        self._waiting[name] = (graphs, record)
        self._count(triples + inferred)

    def _inferred(self, document: Document, triples: list[Triple]) -> list[Triple]:
        """A rule that fails on a new document must not cost that document."""
        reasoner, judgements = self._rules_in_force(), self._judgements(document.name)
        while True:
            try:
                return reasoner.infer(document, triples, judgements).triples
            except RuleError as failure:
                reasoner.leave_out(failure)
                self.problems.append(
                    f"{failure} It was left out from {document.name} on. "
                    "Mend it, and run `propter infer --rules DIR`."
                )

    def _inferred_again(
        self, reasoner: Reasoner, name: str, judgements: list[Triple], counts: Counts
    ) -> dict[Iri, list[Triple]]:
        store, record = self._private_store(), self._catalogue.documents[name]
        document = rebuild(store, record, layers=True)
        try:
            inferred = reasoner.infer(document, store.terms(Iri(record.iri)), judgements)
        except RuleError as failure:
            failure.args = (f"{failure} The document is {name}. Nothing was changed.",)
            raise
        counts.update(inferred.counts)
        return {companion_iri(self._base, "inferences", name): inferred.triples}

    def _judgements(self, name: str) -> list[Triple]:
        graph = companion_iri(self._base, "judgements", name)
        waiting = self._waiting_graphs.get(graph)
        return self._private_store().terms(graph) if waiting is None else waiting

    def _rules_in_force(self) -> Reasoner:
        if self._reasoner is None:
            with folder.reporting_write_failure(self._path):
                rules = RuleSet.stored(self._private_store(), self._base)
            self._reasoner = Reasoner(self._base, rules)
        return self._reasoner

    def _forget_rules(self) -> None:
        if self._reasoner:
            self._reasoner.close()
        self._reasoner = None

    @contextmanager
    def _all_or_nothing(self) -> Iterator[Store]:
        """What is done to the private store is published, or after an error thrown away."""
        try:
            with folder.reporting_write_failure(self._path):
                yield self._private_store()
        except BaseException:
            self._store, self._copies = None, self._copies + 1  # a traceback may keep it open
            raise
        self.publish()

    def _count(self, triples: list[Triple]) -> None:
        self._waiting_triples += len(triples)
        due = time.monotonic() - self._published_at > PUBLISH_SECONDS
        if due or self._waiting_triples > PUBLISH_TRIPLES:
            self.publish()

    def _private_store(self) -> Store:
        """Copied on first need: an ingest that changes nothing never opens the store."""
        if self._store is None:
            copy = self._work / f"store-{self._copies}"
            shutil.rmtree(copy, ignore_errors=True)
            if newest := snapshots.newest(self._path):
                newest.store.copy_to(copy)
            self._store = Store.writable(copy)
        return self._store

    def _changed_documents(self) -> dict[Iri, list[Triple]]:
        return {iri: each for graphs, _ in self._waiting.values() for iri, each in graphs.items()}

    def _changed_rules(self) -> dict[Iri, list[Triple]]:
        if self._catalogue.patterns.get("rules") == shipped_checksum():
            return {}
        rules = RuleSet.stored(self._private_store(), self._base)
        return {rules_iri(self._base): rules.triples(self._base)}

    def _changed_patterns(self) -> dict[Iri, list[Triple]]:
        return {
            patterns_iri(self._base, name): triples
            for name, (triples, _) in self._waiting_patterns.items()
        }

    def _changed_ontology(self) -> dict[Iri, list[Triple]]:
        if self._catalogue.ontology == _ontology_checksum():
            return {}
        return {Iri(ONTOLOGY): parse_turtle(ontology_turtle())}

    def _update_catalogue(self) -> None:
        self._catalogue.ontology = _ontology_checksum()
        self._catalogue.patterns["rules"] = shipped_checksum()
        for graph, (_, checksum) in self._waiting_patterns.items():
            self._catalogue.patterns[graph] = checksum
        for name, (_, record) in self._waiting.items():
            if record is None:
                self._catalogue.documents.pop(name, None)
            else:
                self._catalogue.documents[name] = record

    def _is_fragmented(self) -> bool:
        newest = snapshots.newest(self._path)
        sizes = [file.stat().st_size for file in newest.store_path.iterdir()] if newest else []
        return len(sizes) > SPARE_FILES + sum(sizes) / BYTES_PER_FILE


def _ontology_checksum() -> int:
    return zlib.crc32(ontology_turtle().encode())
