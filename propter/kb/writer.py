"""The one writer of a knowledge base.

It changes a private copy of the newest snapshot, and publishes that as the next. So a change is
whole or absent however the process ends, and documents can be loaded in bulk.
"""

import time
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import get_args

from propter.kb import folder, snapshots
from propter.kb.changes import Changes, DocumentChange
from propter.kb.draft import Draft
from propter.kb.errors import UnknownDocument
from propter.kb.inference.engine import Counts
from propter.kb.inference.reasoner import Reasoner
from propter.kb.inference.rules import RuleSet, rules_iri
from propter.kb.patterns import PatternRow, PatternsName, pattern_triples, patterns_iri
from propter.kb.records import DocumentRecord
from propter.kb.terms import Companion, Iri, Triple, companion_iri, document_iri
from propter.kb.triples import document_triples
from propter.text.document import Document

PUBLISH_SECONDS = 5.0
PUBLISH_TRIPLES = 150_000  # bounds the memory that waiting documents take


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
        self.problems: list[str] = []  # each names a user's rule that had to be left out
        self._path, self._base = path, base
        self._draft, self._waiting = Draft(path), Changes(base)
        self._catalogue = self._draft.catalogue
        self._published_at = time.monotonic()
        self._reasoner: Reasoner | None = None
        self._closed = False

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
            self._drop(document.name, ["identities"])
        triples, judged = document_triples(document, self._base), self._judgements(document.name)
        inferred = self._rules_in_force().infer_anyway(document, triples, judged, self.problems)
        self._change(document.name, triples, inferred, record)
        return record

    def remove(self, name: str) -> None:
        """With it go its inferences, judgements and links, and the facts that only it needed."""
        self._require_open()
        waiting = self._waiting.documents.get(name)
        if (waiting.record if waiting else self._catalogue.documents.get(name)) is None:
            raise UnknownDocument(name)
        self._drop(name, [kind for kind in get_args(Companion) if kind != "inferences"])
        self._change(name, [], [], None)

    def infer(self, rules: RuleSet) -> Counts:
        """Put these rules in force and run them on all documents, or else change nothing."""
        self._require_open()
        self._publish_waiting()
        counts: Counts = Counter()
        with (
            closing(Reasoner(self._base, rules)) as reasoner,
            self._draft.all_or_nothing() as store,
        ):
            reasoner.try_rules()
            changed = {rules_iri(self._base): rules.triples(self._base)}
            for name, record in self._catalogue.documents.items():
                changed |= reasoner.infer_again(store, record, self._judgements(name), counts)
                if sum(map(len, changed.values())) > PUBLISH_TRIPLES:
                    store.replace(changed)
                    changed = {}
            store.replace(changed)
        self._forget_rules()
        self.publish()
        return counts

    def put_judgements(self, name: str, judgements: list[Triple]) -> None:
        """Replace those of a document, and with them what follows from them."""
        self._require_open()
        self._publish_waiting()
        record, reasoner = self._catalogue.documents[name], self._rules_in_force()
        with self._draft.all_or_nothing() as store:
            changed = reasoner.infer_again(store, record, judgements, Counter())
            store.replace(changed | {companion_iri(self._base, "judgements", name): judgements})
        self.publish()

    def put_graph(self, graph: Iri, triples: list[Triple]) -> None:
        """Replace a graph that is no document's own; with no triples, remove it."""
        self._require_open()
        self._waiting.graphs[graph] = triples
        self._count(triples)

    def put_patterns(
        self, name: PatternsName, patterns: Iterable[PatternRow], checksum: str | None = None
    ) -> None:
        """Replace a graph of role patterns. `checksum` may stand for what they were made from."""
        self._require_open()
        triples = pattern_triples(patterns_iri(self._base, name), patterns)
        if checksum is None:
            checksum = f"{zlib.crc32(repr(sorted(triples)).encode()):08x}"
        self._waiting.patterns[name] = (triples, checksum)

    def patterns_checksum(self, name: PatternsName) -> str | None:
        """Of the patterns last put under this name, if any. Does not open the store."""
        waiting = self._waiting.patterns.get(name)
        return waiting[1] if waiting else self._catalogue.patterns.get(name)

    def publish(self) -> None:
        """Let readers see every change so far. After an interruption, it can simply run again."""
        with folder.reporting_write_failure(self._path):
            self._waiting.apply(self._draft.store, self._catalogue)
            self._draft.publish(self._waiting.documents)
        self._waiting, self._published_at = Changes(self._base), time.monotonic()

    def compact(self) -> None:
        """Publish what waits, and merge the store's files if they have become many."""
        self._publish_waiting()
        if self._draft.compact():
            self.publish()

    def close(self) -> None:
        try:
            self._publish_waiting()
        finally:
            self._closed = True
            self._forget_rules()
            self._draft.close()

    def _publish_waiting(self) -> None:
        if self._waiting:
            self.publish()

    def _require_open(self) -> None:
        if self._closed:
            raise RuntimeError("a writer is used after its `with` block")

    def _drop(self, name: str, kinds: list[Companion]) -> None:
        self._waiting.drops_links = True
        self._waiting.graphs |= {companion_iri(self._base, kind, name): [] for kind in kinds}

    def _change(
        self, name: str, own: list[Triple], inferred: list[Triple], record: DocumentRecord | None
    ) -> None:
        inferences = companion_iri(self._base, "inferences", name)
        graphs = {document_iri(self._base, name): own, inferences: inferred}
        self._waiting.documents[name] = DocumentChange(graphs, record)
        self._count(own + inferred)

    def _judgements(self, name: str) -> list[Triple]:
        graph = companion_iri(self._base, "judgements", name)
        waiting = self._waiting.graphs.get(graph)
        return self._draft.store.terms(graph) if waiting is None else waiting

    def _rules_in_force(self) -> Reasoner:
        if self._reasoner is None:
            self._reasoner = Reasoner(self._base, RuleSet.stored(self._draft.store, self._base))
        return self._reasoner

    def _forget_rules(self) -> None:
        if self._reasoner:
            self._reasoner.close()
        self._reasoner = None

    def _count(self, triples: list[Triple]) -> None:
        self._waiting.triples += len(triples)
        due = time.monotonic() - self._published_at > PUBLISH_SECONDS
        if due or self._waiting.triples > PUBLISH_TRIPLES:
            self.publish()
