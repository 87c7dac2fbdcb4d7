"""Role patterns as shared graphs: which roles a predicate comes with, and which it then implies."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from propter.kb.store import Store
from propter.kb.terms import Iri, Triple, escape, expand, known, local_name, string, term

PatternsName = Literal["shipped", "collection"]
PatternRow = tuple[str, tuple[str, ...], int, Mapping[str, float]]

_EXPECTS = "expects"  # with a role, the name of a property: propter:expectsARG0


class RolePattern(NamedTuple):
    roleset: str
    overt: tuple[str, ...]
    occurrences: int
    missing: dict[str, float]  # P(role | roleset, overt roles)


def patterns_iri(base: str, name: PatternsName) -> Iri:
    return Iri(f"{base}patterns/{escape(name)}")


def pattern_triples(graph: Iri, patterns: Iterable[PatternRow]) -> list[Triple]:
    triples = []
    for roleset, overt, count, missing in patterns:
        node = f"<{graph}#{escape(roleset)}/{escape('+'.join(overt))}>"
        triples += [
            (node, known("propter:patternOf"), known("roleset:" + roleset)),
            (node, known("propter:overtRoles"), string(" ".join(overt))),
            (node, known("propter:count"), term(int(count))),
        ]
        triples += [
            (node, known(f"propter:{_EXPECTS}{role}"), term(float(probability)))
            for role, probability in missing.items()
        ]
    return triples


def stored_patterns(store: Store, graph: Iri) -> list[RolePattern]:
    """Sorted by roleset and overt roles."""
    nodes: dict[Iri, dict[str, Any]] = defaultdict(dict)
    for node, predicate, value in store.triples(graph):
        nodes[node][predicate.removeprefix(expand("propter:"))] = value
    patterns = [
        RolePattern(
            local_name(values["patternOf"], "roleset"),
            tuple(values["overtRoles"].split()),
            values["count"],
            {
                name.removeprefix(_EXPECTS): probability
                for name, probability in sorted(values.items())
                if name.startswith(_EXPECTS)
            },
        )
        for values in nodes.values()
    ]
    return sorted(patterns, key=lambda pattern: (pattern.roleset, pattern.overt))
