"""Why the graph holds a link: its rule and premises, down to quotes."""

from collections import defaultdict
from dataclasses import asdict, dataclass, field
from typing import Any

from propter.kb.base import Graphs
from propter.kb.inference.judging import Judgement, find, listed
from propter.kb.terms import Iri, local_name, short_id, span_of
from propter.ontology import PREFIXES
from propter.reasoners.replies import Quote

PROPERTIES = "SELECT * { ?node ?property ?value }"
# The properties whose values a proof quotes, each with what it calls them.
QUOTED = {
    "propter:effect": "effect",
    "propter:cause": "cause",
    "propter:claimedBy": "claimed by",
    "propter:arg1": "first",
    "propter:connective": "connective",
    "propter:arg2": "second",
    "propter:filler": "filler",
    "propter:satelliteOf": "nucleus",
}

Properties = dict[str, list[Any]]  # by prefixed name


@dataclass(frozen=True)
class Grounds:
    """A rule, by its name and the sentence that states it."""

    name: str
    sentence: str


@dataclass(frozen=True)
class Proof:
    """A link or one of its premises. It has a `rule` and premises, or else a `source`."""

    document: str
    iri: str
    id: str | None  # of a link
    claim: str  # "inferred link", "discourse relation Contingency.Cause.Reason" ...
    quotes: dict[str, Quote]  # by the part that each plays
    confidence: float | None = None
    rule: Grounds | None = None
    premises: list["Proof"] = field(default_factory=list)
    source: str | None = None  # the model or corpus
    status: str | None = None  # vetoed, confirmed or rejected
    vetoed_by: Grounds | None = None
    judgement: Judgement | None = None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def prove(graphs: Graphs, link: str) -> Proof:
    name, iri, _ = find(graphs, link)
    return _Prover(graphs, name).proof(iri, frozenset())


class _Prover:
    def __init__(self, graphs: Graphs, name: str) -> None:
        self.graphs, self.name = graphs, name
        self.document = graphs.document(name, layers=False)
        self.iri = graphs.records()[name].iri

    def proof(self, node: Iri, above: frozenset[Iri]) -> Proof:
        said = self.properties(node)
        first = {name: values[0] for name, values in said.items()}
        claim, layer = _claim(node, first)
        status, decider = first.get("propter:status"), first.get("propter:decidedBy")
        rule = first.get("propter:rule")
        premises = sorted(set(said["propter:premise"]) - above - {node})
        judgements = listed(self.graphs, self.name) if status and status != "vetoed" else []
        is_read = not node.startswith(f"{self.iri}#inferred_")
        return Proof(
            self.name,
            str(node),
            short_id(node) if layer == "causes" else None,
            claim,
            self.quotes(node, first),
            1.0 if status == "confirmed" else first.get("propter:confidence"),
            rule and self.grounds(rule),
            [self.proof(premise, above | {node}) for premise in premises],
            self.source(layer) if is_read else None,
            status,
            self.grounds(decider) if decider and status == "vetoed" else None,
            next((each for each in judgements if each.iri == decider), None),
        )

    def quotes(self, node: Iri, first: dict[str, Any]) -> dict[str, Quote]:
        parts = {"satellite" if "propter:satelliteOf" in first else "words": node}
        parts |= {part: first[name] for name, part in QUOTED.items() if name in first}
        parts |= {
            name.removeprefix("role:"): first[name]
            for name in sorted(first)
            if name.startswith("role:")
        }
        return {
            part: Quote.of(self.document, span_of(span))
            for part, span in parts.items()
            if str(span).startswith(f"{self.iri}#offset_")
        }

    def grounds(self, rule: Iri) -> Grounds:
        said = self.properties(rule)
        name = next(iter(said["rdfs:label"]), rule.rpartition("/")[2])
        return Grounds(name, next(iter(said["rdfs:comment"]), ""))

    def source(self, layer: str) -> str | None:
        sources = self.properties(Iri(f"{self.iri}#layer_{layer}"))["propter:source"]
        return str(sources[0]) if sources else None

    def properties(self, node: Iri) -> Properties:
        found = defaultdict(list)
        for row in sorted(self.graphs.select(PROPERTIES, node=node), key=lambda r: str(r["value"])):
            for prefix, namespace in PREFIXES.items():
                if row["property"].startswith(namespace):
                    found[f"{prefix}:{local_name(row['property'], prefix)}"].append(row["value"])
        return found


def _claim(node: Iri, first: dict[str, Any]) -> tuple[str, str]:
    """What a node is, and its layer."""
    if "propter:effect" in first:
        return f"{first['propter:kind']} link", "causes"
    if "propter:sense" in first:
        return f"discourse relation {local_name(first['propter:sense'], 'sense')}", "relations"
    if "propter:filler" in first:
        return f"implicit argument {first['propter:role']}", "implicit"
    if "propter:satelliteOf" in first:
        relation = local_name(first["propter:rhetoricalRelation"], "sense").removeprefix("RST.")
        return f"rhetorical relation {relation}", "rhetoric"
    if "propter:roleset" in first:
        return f"event {local_name(first['propter:roleset'], 'roleset')}", "roles"
    return ("mention", "entities") if "#offset_" in node else (str(node), "")
