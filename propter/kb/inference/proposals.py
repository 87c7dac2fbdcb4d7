"""Sorts what a rule constructs into links, vetoes and other triples."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from propter.kb.inference.rules import Rule, RuleError
from propter.kb.inference.wording import Wording
from propter.kb.links import SUREST
from propter.kb.store import value_of
from propter.kb.terms import Iri, Triple, digest, known
from propter.text.document import CausalLink, Span

UNSTATED_CONFIDENCE = 0.5  # of a link with no confidence, and no premise that has one
WEAKEST = 0.05

STATUS, VETOED = known("propter:status"), '"vetoed"'
ENDS = [known(f"propter:{name}") for name in ("effect", "cause", "effectEvent", "causeEvent")]
PREMISE, CONFIDENCE = known("propter:premise"), known("propter:confidence")
DECIDED_BY, SHARED_TRIPLE = known("propter:decidedBy"), known("propter:sharedTriple")
_LINK_NAME = re.compile(r"#(link|inferred)_\d")
_CLAIMANT = known("propter:claimedBy")
_OURS = {*ENDS, PREMISE, CONFIDENCE, _CLAIMANT, known("propter:kind"), known("propter:rule")}
_IS_LINK = (known("rdf:type"), known("propter:CausalLink"))


class Proposal(NamedTuple):
    link: CausalLink
    rule: str
    premises: tuple[str, ...]
    node: str  # as the rule wrote it


class Constructed:
    """What one rule gave in one round. A node with an effect or a cause is a link."""

    def __init__(self, rule: Rule, triples: list[Triple], document: Iri, wording: Wording) -> None:
        self.rule, self._document, self._wording = rule, document, wording
        self._span = re.compile(rf"<{re.escape(document)}#offset_(\d+)_(\d+)(_head_\d+_\d+)?>")
        self._links: dict[str, dict[str, list[str]]] = {
            subject: defaultdict(list) for subject, predicate, _ in triples if predicate in ENDS
        }
        self.vetoes: list[str] = []
        self._rest: list[Triple] = []
        for subject, predicate, value in triples:
            self._vet(subject, predicate, value)
            if predicate == STATUS:
                self.vetoes.append(subject)
            elif subject in self._links and predicate in _OURS:
                self._links[subject][predicate].append(value)
            elif subject not in self._links or (predicate, value) != _IS_LINK:
                self._rest.append((subject, predicate, value))

    def proposals(self, confidences: Mapping[str, str]) -> list[Proposal]:
        """`confidences` has the term of each node's. No link is surer than its premises."""
        found = []
        for node, values in self._links.items():
            effect, cause, effect_head, cause_head = (self._place(values[end]) for end in ENDS)
            if not (effect or effect_head) or not (cause or cause_head):
                raise self._error("a link needs both an effect and a cause, as quotes or events.")
            premises = tuple(sorted({each for each in values[PREMISE] if each[0] == "<"}))
            limits = values[CONFIDENCE] + [confidences[p] for p in premises if p in confidences]
            confidence = min(map(self._number, limits), default=UNSTATED_CONFIDENCE)
            confidence = min(round(confidence, 2), SUREST)
            if confidence >= WEAKEST and (
                link := self._wording.link(effect, cause, effect_head, cause_head)
            ):
                link = link._replace(confidence=confidence, claimant=self._place(values[_CLAIMANT]))
                found.append(Proposal(link, self.rule.name, premises, node))
        return found

    def other_triples(self, names: Mapping[str, str]) -> list[Triple]:
        """With each link under its name. A blank node is named by what is said of it."""
        dropped = {node for node in self._links if node not in names}
        hanging = [(s, o) for s, _, o in self._rest if o[0] == "_" and o not in names]
        while more := {o for s, o in hanging if s in dropped} - dropped:
            dropped |= more
        kept = [
            (names.get(s, s), p, names.get(o, o))
            for s, p, o in self._rest
            if s not in dropped and o not in dropped
        ]
        labels = {each: "" for s, _, o in kept for each in (s, o) if each[0] == "_"}
        for _ in range(4 if labels else 0):  # as deep as blank nodes are told apart
            edges = defaultdict(list)
            for s, p, o in kept:
                edges[s].append(f"{p} {labels.get(o, o)}")
                edges[o].append(f"^{p} {labels.get(s, s)}")
            labels = {node: digest("\n".join(sorted(edges[node])), 16) for node in labels}
        iris = {node: f"<{self._document}#node_{label}>" for node, label in labels.items()}
        return [(iris.get(s, s), p, iris.get(o, o)) for s, p, o in kept]

    def _vet(self, subject: str, predicate: str, value: str) -> None:
        if predicate == STATUS and value != VETOED:
            raise self._error('the only propter:status that a rule can give is "vetoed".')
        if predicate in (DECIDED_BY, SHARED_TRIPLE):
            raise self._error(f"only Propter itself writes {predicate}.")
        if predicate in _OURS and subject not in self._links and _LINK_NAME.search(subject):
            raise self._error("it changes a link. It can veto one, or add another.")
        if " " in value and value[0] != '"':
            raise self._error("it gives a triple as the object of a triple.")

    def _place(self, values: list[str]) -> Span | None:
        if not values:
            return None
        if len(set(values)) > 1:
            raise self._error("it gives one link several effects or causes. Write each as [].")
        found = self._span.fullmatch(values[0])
        span = Span(int(found[1]), int(found[2])) if found else Span(0, 0)
        text = self._wording.document.text
        if span.end > len(text) or not text[span.start : span.end].strip():
            raise self._error(f"{values[0][:200]} is no span of the document's text.")
        return span

    def _number(self, term: str) -> float:
        number = value_of(term)
        if isinstance(number, bool) or not isinstance(number, int | float) or not 0 <= number <= 1:
            raise self._error(f"a confidence is a number from 0 to 1, not {number!r}.")
        return float(number)

    def _error(self, reason: str) -> RuleError:
        return RuleError([self.rule.name], reason)
