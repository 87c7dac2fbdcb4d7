"""Runs rules over one document until they add nothing.

All the rules of a round see the same facts, so their order does not matter. Vetoes run first, and
no other rule sees a link that they strike. A link keeps its shortest proof, then its surest.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from propter.kb.inference.facts import Facts
from propter.kb.inference.judgements import StoredJudgement
from propter.kb.inference.ledger import Ledger
from propter.kb.inference.proposals import Constructed
from propter.kb.inference.rules import Rule, RuleError
from propter.kb.inference.view import View
from propter.kb.terms import Triple, term
from propter.text.document import Document

MOST_ROUNDS = 100
MOST_TRIPLES = 20_000  # that rules may add to a document, besides as many as it has

Counts = Counter[tuple[str, str]]  # by rule, and "links", "vetoes" or "triples"


class Inferred(NamedTuple):
    triples: list[Triple]
    counts: Counts


def infer(
    document: Document,
    triples: list[Triple],
    base: str,
    rules: list[Rule],
    judgements: list[StoredJudgement],
    facts: Facts,
) -> Inferred:
    """`triples` are those of the document's own graph."""
    view = View(document, triples, base)
    vetoes: dict[str, str] = {}
    while True:
        run = _Run(view, rules, judgements, facts, vetoes)
        if run.settle():
            return run.result()


class _Run:
    def __init__(
        self,
        view: View,
        rules: list[Rule],
        judgements: list[StoredJudgement],
        facts: Facts,
        vetoes: dict[str, str],
    ) -> None:
        self.view, self.facts, self.vetoes = view, facts, vetoes
        self.rules = sorted(rules, key=lambda rule: rule.name)
        self.ledger = Ledger(view.iri, view.wording, view.extracted, judgements)
        self.confidences = dict(view.confidences)
        self.others: dict[Triple, str] = {}  # with the rule that gave each
        self.most = MOST_TRIPLES + len(view.triples)
        self.present = set(view.terms)
        self.unseen: dict[str, set[str] | None] = dict.fromkeys(rule.name for rule in rules)
        self.shown: set[str] = set()
        self.used: set[str] = set()  # the links that rules may have drawn on
        self.is_spoilt = False
        for node, rule in vetoes.items():
            self.ledger.veto(node, rule)
        facts.begin(view.iri)
        facts.add(view.standing(self.ledger.entries))
        self._add(view.retellings())
        self._show_links()

    def settle(self) -> bool:
        """False where a veto came after its link was used: a new run will know of it."""
        for _ in range(MOST_ROUNDS):
            busy = self._round([rule for rule in self.rules if rule.is_veto])
            self.used = set(self.shown)
            if not self.is_spoilt:
                busy |= self._round([rule for rule in self.rules if not rule.is_veto])
            if self.is_spoilt or not busy:
                return not self.is_spoilt
            if len(self.others) + 10 * (len(self.shown) - len(self.view.extracted)) > self.most:
                raise self._endless(busy, f"adds over {self.most:,} triples to one document")
        raise self._endless(busy, f"does not end: after {MOST_ROUNDS} rounds it still adds triples")

    def result(self) -> Inferred:
        entries = self.ledger.entries
        struck = {node for node, entry in entries.items() if entry.status == "vetoed"}
        counts = Counter((str(entries[node].decided_by), "vetoes") for node in struck)
        struck -= self.view.extracted.keys()
        kept = {node: entry for node, entry in entries.items() if node not in struck}
        others = {each: rule for each, rule in self.others.items() if struck.isdisjoint(each)}
        counts.update((entry.rule, "links") for entry in kept.values() if entry.rule)
        counts.update((rule, "triples") for rule in others.values())
        iris = {rule.name: term(rule.iri(self.view.base)) for rule in self.rules}
        return Inferred(self.view.to_store(kept, others, iris), counts)

    def _round(self, rules: list[Rule]) -> set[str]:
        """Gives the names of the rules that changed something."""
        results = [found for rule in rules if self._is_due(rule) and (found := self._run(rule))]
        busy = set()
        names: dict[str, dict[str, str]] = {each.rule.name: {} for each in results}
        proposals = [p for each in results for p in each.proposals(self.confidences)]
        for proposal in sorted(proposals, key=lambda p: (-p.link.confidence, p.link[:4], p[1:3])):
            if node := self.ledger.admit(proposal):
                names[proposal.rule][proposal.node] = node
                busy |= set() if node in self.shown else {proposal.rule}
        for result in results:
            name = result.rule.name
            given = result.other_triples(names[name])
            fresh = self.view.unknown([each for each in given if each not in self.others])
            self.others |= dict.fromkeys(fresh, name)
            self._add(fresh)
            struck = [node for node in result.vetoes if self.ledger.veto(node, name)]
            for node in struck:
                self.vetoes[node] = name
                self.facts.forget(node)
            self.is_spoilt |= not self.used.isdisjoint(struck)
            busy |= {name} if fresh else set()
        self._show_links()
        return busy

    def _is_due(self, rule: Rule) -> bool:
        """A rule runs again only when there is something new for it."""
        news = self.unseen[rule.name]
        if not rule.shipped:
            return news is None or bool(news)
        is_fed = all(not self.present.isdisjoint(terms) for terms in rule.needs)
        return is_fed and (news is None or not rule.reads.isdisjoint(news))

    def _run(self, rule: Rule) -> Constructed | None:
        self.unseen[rule.name] = set()
        triples = self.facts.construct(rule, self.most + 1)
        if len(triples) > self.most:
            raise RuleError([rule.name], f"it adds over {self.most:,} triples to one document.")
        return Constructed(rule, triples, self.view.iri, self.view.wording) if triples else None

    def _show_links(self) -> None:
        """Lets the rules see the links that stand, and that they have not seen."""
        fresh = {node: each for node, each in self.ledger.entries.items() if node not in self.shown}
        self.shown |= fresh.keys()
        for node, entry in fresh.items():
            if node in self.vetoes:
                self.ledger.veto(node, self.vetoes[node])
            if entry.status or not entry.is_extracted:
                self.confidences[node] = term(1.0 if entry.status else entry.link.confidence)
        self._add([t for node, entry in fresh.items() for t in self.view.shown(node, entry)])

    def _add(self, triples: list[Triple]) -> None:
        if not triples:
            return
        self.facts.add(triples)
        terms = {each for _, predicate, value in triples for each in (predicate, value)}
        self.present |= terms
        for news in self.unseen.values():
            if news is not None:
                news |= terms

    def _endless(self, busy: Iterable[str], reason: str) -> RuleError:
        own = [rule.name for rule in self.rules if rule.name in busy and not rule.shipped]
        own = own or [rule.name for rule in self.rules if not rule.shipped] or sorted(busy)
        return RuleError(own, f"{'it' if len(own) == 1 else 'this group'} {reason}.")
