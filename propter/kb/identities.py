"""Links from entities to the entries of catalogues. A document's links are one graph."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from propter.kb.base import Graphs
from propter.kb.facts import facts_iri, is_english
from propter.kb.terms import Iri, Triple, companion_iri, document_iri, known, span_of, string, term
from propter.text.pronouns import pronoun

SHORTEST_ALIAS = 3  # "IN", "OR" and "ME" are states, but not in a question

_LINKS = """SELECT * { GRAPH ?graph {
    ?node propter:identifies ?entity ; propter:identity ?identity ; propter:catalogue ?catalogue ;
          propter:wording ?wording ; itsrdf:taConfidence ?confidence .
    BIND (EXISTS { ?entity owl:sameAs ?identity } AS ?is_same) } }"""
_MENTIONS = "SELECT * { GRAPH ?graph { ?mention itsrdf:taIdentRef ?identity } }"
_ENTITIES = "SELECT * { GRAPH ?graph { ?mention propter:refersTo ?entity } }"
_NAMES = """SELECT ?identity ?name (LANG(?name) AS ?language) {
    GRAPH ?graph { { ?identity rdfs:label ?name } UNION { ?identity skos:altLabel ?name } } }"""


class Identification(NamedTuple):
    entity: Iri
    identity: Iri
    catalogue: Iri
    wording: str  # the document's own words for the entity
    confidence: float
    is_same: bool  # false where only some mentions are, and coreference has erred
    mentions: tuple[Iri, ...]


def mentions_of_entities(graphs: Graphs, name: str) -> dict[Iri, list[Iri]]:
    found = defaultdict(list)
    for row in graphs.select(_in(_ENTITIES, document_iri(graphs.base, name))):
        found[row["entity"]].append(row["mention"])
    return found


def identifications(graphs: Graphs, name: str) -> list[Identification]:
    graph = companion_iri(graphs.base, "identities", name)
    if not (rows := graphs.select(_in(_LINKS, graph))):
        return []
    linked = {(row["mention"], row["identity"]) for row in graphs.select(_in(_MENTIONS, graph))}
    mentions = mentions_of_entities(graphs, name)
    return [
        Identification(
            **{field: row[field] for field in Identification._fields[:-1]},
            mentions=tuple(
                each for each in mentions[row["entity"]] if (each, row["identity"]) in linked
            ),
        )
        for row in rows
    ]


def identification_triples(base: str, name: str, links: Iterable[Identification]) -> list[Triple]:
    graph, triples = companion_iri(base, "identities", name), []
    for link in links:
        catalogue = link.catalogue.rpartition("/")[2]
        start, end = min(map(span_of, link.mentions))
        node = f"<{graph}#{catalogue}/{start}_{end}>"
        entity, identity = term(link.entity), term(link.identity)
        triples += [
            (node, known("propter:identifies"), entity),
            (node, known("propter:identity"), identity),
            (node, known("propter:catalogue"), term(link.catalogue)),
            (node, known("propter:wording"), string(link.wording)),
            (node, known("itsrdf:taConfidence"), term(link.confidence)),
        ]
        if link.is_same:
            triples.append((entity, known("owl:sameAs"), identity))
        triples += [(term(each), known("itsrdf:taIdentRef"), identity) for each in link.mentions]
    return triples


def linked_nodes(graphs: Graphs) -> dict[str, set[Iri]]:
    """For each document with links, the identities and catalogues that they name."""
    names, found = _document_names(graphs), defaultdict(set)
    for predicate in ("propter:identity", "propter:catalogue"):
        sparql = f"SELECT DISTINCT ?graph ?node {{ GRAPH ?graph {{ [] {predicate} ?node }} }}"
        for row in graphs.select(sparql):
            if row["graph"] in names:
                found[names[row["graph"]]].add(row["node"])
    return found


def aliases(graphs: Graphs) -> Mapping[str, Mapping[str, str]]:
    """From each case-folded English label or alias, by document, to that document's own wording.

    Where one alias fits two entities of a document, the surer link has it.
    """
    labels = defaultdict(set)
    for row in graphs.select(_in(_NAMES, facts_iri(graphs.base))):
        alias = row["name"].casefold()
        if is_english(row["language"]) and len(alias) >= SHORTEST_ALIAS and not pronoun(alias):
            labels[row["identity"]].add(alias)
    if not labels:
        return {}
    names = _document_names(graphs)
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for row in sorted(graphs.select(_LINKS), key=lambda row: (row["confidence"], row["node"])):
        for alias in labels[row["identity"]] if row["graph"] in names else ():
            found[alias][names[row["graph"]]] = row["wording"]
    return dict(found)


def _document_names(graphs: Graphs) -> dict[Iri, str]:
    base = graphs.base
    return {companion_iri(base, "identities", name): name for name in graphs.records()}


def _in(sparql: str, graph: Iri) -> str:
    return sparql.replace("?graph", term(graph))
