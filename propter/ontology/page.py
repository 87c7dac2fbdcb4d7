"""Writes the ontology's page of the docs: `python -m propter.ontology.page > docs/ontology.md`."""

from collections.abc import Iterable

from rdflib import OWL, RDF, RDFS, SKOS, Graph, URIRef
from rdflib.term import Node

from propter.ontology import PREFIXES, ontology_turtle

_INTRODUCTION = """\
# Ontology

<!-- Generated from propter/ontology/*.ttl: python -m propter.ontology.page > docs/ontology.md -->

Every term that Propter writes. [The graph](graph.md) shows how they fit together. The OWL files
and the SHACL shapes are in `propter/ontology/`, and each knowledge base holds the ontology in the
graph `<https://w3id.org/propter/ontology>`. Propter's IRIs are names only: they do not resolve.
"""
_MATCHES = {SKOS.closeMatch: "close to", SKOS.broadMatch: "under", SKOS.relatedMatch: "related to"}


def ontology_page() -> str:
    graph = Graph().parse(data=ontology_turtle(), format="turtle")
    terms = {_short(node): node for node in sorted(graph.subjects(SKOS.definition), key=str)}

    def names(node: Node, predicate: URIRef) -> str:
        return ", ".join(sorted(f"`{_short(value)}`" for value in graph.objects(node, predicate)))

    def definition(node: Node) -> str:
        matches = [
            f"{wording} {found}"
            for predicate, wording in _MATCHES.items()
            if (found := names(node, predicate))
        ]
        return str(graph.value(node, SKOS.definition)) + "".join(f" ({m})" for m in matches)

    def section(title: str, chosen: Iterable[str], **columns: URIRef) -> str:
        rows = [
            [f"`{name}`", definition(terms[name])]
            + [names(terms[name], predicate) for predicate in columns.values()]
            for name in chosen
        ]
        return _table(title, ["Term", "Definition", *columns], rows)

    def under(prefix: str) -> list[str]:
        return [name for name in terms if name.startswith(prefix)]

    classes = [name for name in under("propter:") if (terms[name], RDF.type, OWL.Class) in graph]
    properties = [name for name in under("propter:") if name not in classes]
    borrowed = [name for name in terms if not name.startswith(("propter:", "role:", "sense:"))]
    prefixes = [[f"`{prefix}:`", f"`{iri}`"] for prefix, iri in PREFIXES.items()]
    return "\n".join(
        [
            _INTRODUCTION,
            _table("Prefixes", ["Prefix", "Namespace"], prefixes),
            section("Classes", classes, Superclasses=RDFS.subClassOf),
            section("Properties", properties, Domain=RDFS.domain, Range=RDFS.range),
            section("Terms of other vocabularies", borrowed),
            section("Discourse senses", under("sense:")),
            section("Roles", under("role:")),
        ]
    )


def _short(node: Node) -> str:
    iri = str(node)
    prefix = next(prefix for prefix, namespace in PREFIXES.items() if iri.startswith(namespace))
    return f"{prefix}:{iri.removeprefix(PREFIXES[prefix])}"


def _table(title: str, header: list[str], rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows]]
    return f"## {title}\n\n{''.join(lines)}"


if __name__ == "__main__":
    print(ontology_page(), end="")
