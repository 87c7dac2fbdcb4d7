"""The rules in force for one writer, and the graphs that they need beside the documents'."""

from functools import cache

from propter.kb.inference.engine import MOST_TRIPLES, Inferred, infer
from propter.kb.inference.facts import TrustedFacts
from propter.kb.inference.guarded import GuardedFacts
from propter.kb.inference.judgements import read_judgements
from propter.kb.inference.rules import RuleError, RuleSet, rules_iri, shipped_rules
from propter.kb.store import Store, parse_turtle
from propter.kb.terms import Iri, Triple, digest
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

    def leave_out(self, failure: RuleError) -> None:
        """For as long as this object lives."""
        self._active = [rule for rule in self._active if rule.name not in failure.rules]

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
