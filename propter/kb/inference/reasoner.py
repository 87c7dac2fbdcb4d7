"""The rules in force for one writer, and the graphs that they need beside the documents'."""

from functools import cache

from propter.kb.inference.engine import MOST_TRIPLES, Counts, Inferred, infer
from propter.kb.inference.facts import TrustedFacts
from propter.kb.inference.guarded import GuardedFacts
from propter.kb.inference.judgements import read_judgements
from propter.kb.inference.rules import RuleError, RuleSet, rules_iri, shipped_rules
from propter.kb.rebuild import rebuild
from propter.kb.records import DocumentRecord
from propter.kb.store import Store, parse_turtle
from propter.kb.terms import Iri, Triple, companion_iri, digest
from propter.text.document import Document

_SHARED = "SELECT DISTINCT ?triple { [] propter:sharedTriple ?triple }"


class Reasoner:
    def __init__(self, base: str, rules: RuleSet) -> None:
        self.base, self.rules = base, rules
        self._active = rules.active
        self._guarded = GuardedFacts()

    def try_rules(self) -> None:
        """Finds the users' rules that are broken whatever the document."""
        self._guarded.begin(rules_iri(self.base))
        for rule in self.rules.own:
            self._guarded.construct(rule, MOST_TRIPLES)

    def infer(self, document: Document, triples: list[Triple], judged: list[Triple]) -> Inferred:
        """From the triples of the document's graph, and those of its judgements."""
        is_trusted = all(rule.shipped for rule in self._active)
        facts = TrustedFacts() if is_trusted else self._guarded
        return infer(document, triples, self.base, self._active, read_judgements(judged), facts)

    def infer_anyway(
        self, document: Document, triples: list[Triple], judged: list[Triple], problems: list[str]
    ) -> list[Triple]:
        """A rule that fails must not cost a new document: it is noted, and left out from now on."""
        while True:
            try:
                return self.infer(document, triples, judged).triples
            except RuleError as failure:
                self._active = [rule for rule in self._active if rule.name not in failure.rules]
                problems.append(
                    f"{failure} It was left out from {document.name} on. "
                    "Mend it, and run `propter infer --rules DIR`."
                )

    def infer_again(
        self, store: Store, record: DocumentRecord, judged: list[Triple], counts: Counts
    ) -> dict[Iri, list[Triple]]:
        """The graph of inferences for a stored document. Adds each rule's yield to `counts`."""
        document = rebuild(store, record, layers=True)
        try:
            inferred = self.infer(document, store.terms(Iri(record.iri)), judged)
        except RuleError as failure:
            failure.args = (f"{failure} The document is {record.name}. Nothing was changed.",)
            raise
        counts.update(inferred.counts)
        return {companion_iri(self.base, "inferences", record.name): inferred.triples}

    def close(self) -> None:
        self._guarded.close()


@cache
def shipped_checksum() -> str:
    return digest("".join(rule.name + rule.text for rule in shipped_rules()), 8)


def gather_shared(store: Store, base: str) -> None:
    """One graph holds the inferred triples that belong to no document, so each is there once."""
    graph = Iri(f"{base}inferences")
    store.replace({graph: []})
    triples = parse_turtle("\n".join(row["triple"] for row in store.select(_SHARED)))
    if triples:
        store.replace({graph: store.absent(triples)})
