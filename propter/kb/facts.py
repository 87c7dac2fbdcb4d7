"""What catalogues say of the linked identities: one graph, so that the union has each fact once."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from propter.kb.store import Row, Store
from propter.kb.terms import Iri, Triple, known, string, term
from propter.ontology import ONTOLOGY, PREFIXES

LATITUDE = "<http://www.w3.org/2003/01/geo/wgs84_pos#lat>"
LONGITUDE = "<http://www.w3.org/2003/01/geo/wgs84_pos#long>"

_LABEL, _ALIAS, _COMMENT = known("rdfs:label"), known("skos:altLabel"), known("rdfs:comment")
_DESCRIBED = known("propter:describedIn")
_SINGLE = (_LABEL, _COMMENT, LATITUDE, LONGITUDE)
# In one of these classes, an entry would turn up among documents, sentences or judgements.
_OURS = (ONTOLOGY, PREFIXES["nif"], PREFIXES["oa"])
_LINKED = "SELECT DISTINCT ?node { [] propter:identity|propter:catalogue ?node }"


class Label(NamedTuple):
    text: str
    language: str = ""


class Facts(NamedTuple):
    iri: str
    label: Label | None
    aliases: tuple[Label, ...] = ()
    description: str = ""
    types: tuple[str, ...] = ()
    within: tuple[str, ...] = ()  # the places that contain it
    broader: tuple[str, ...] = ()
    coordinates: tuple[float, float] | None = None  # latitude, longitude
    geonames: tuple[str, ...] = ()


def is_english(language: str) -> bool:
    """Also for no language, and for Wikidata's `mul`: the same in many."""
    return language.partition("-")[0].lower() in ("", "en", "mul")


def facts_iri(base: str) -> Iri:
    return Iri(f"{base}facts")


class FactGraph:
    """The stored facts, to be changed and put back."""

    def __init__(self, select: Callable[[str], list[Row]], base: str) -> None:
        self.iri = facts_iri(base)
        self._about: dict[str, set[tuple[str, str]]] = defaultdict(set)
        rows = select(
            f"SELECT ?s ?p ?o (LANG(?o) AS ?language) {{ GRAPH <{self.iri}> {{ ?s ?p ?o }} }}"
        )
        for row in rows:
            value = _tagged(Label(row["o"], row["language"])) if row["language"] else term(row["o"])
            self._about[term(row["s"])].add((term(row["p"]), value))

    def __len__(self) -> int:
        return sum(map(len, self._about.values()))

    def put(self, facts: Facts, catalogue: Iri) -> None:
        """Replaces what this catalogue said before, and adds to what another says."""
        if facts.iri.startswith(_OURS):
            return
        node, source = term(Iri(facts.iri)), (_DESCRIBED, term(catalogue))
        new, old = {*_properties(facts), source}, self._about[node]
        if any(each[0] == _DESCRIBED and each != source for each in old):
            taken = {predicate for predicate, _ in old}.intersection(_SINGLE)
            renamed = {(_ALIAS, value) for name, value in new - old if name == _LABEL}
            new = old | renamed | {each for each in new if each[0] not in taken}
        self._about[node] = new

    def name_catalogue(self, catalogue: Iri, name: str) -> None:
        self._about[term(catalogue)] = {(known("propter:catalogueName"), string(name))}

    def triples(self, linked: Iterable[Iri]) -> list[Triple]:
        """Only those about the linked nodes, and about what is reached from them."""
        reached = set(map(term, linked))
        waiting, triples = list(reached), []
        in_use = frozenset(reached)
        while waiting:
            node = waiting.pop()
            for predicate, value in self._about.get(node, ()):
                if predicate != _DESCRIBED or value in in_use:
                    triples.append((node, predicate, value))
                    if value[0] == "<" and value not in reached:
                        reached.add(value)
                        waiting.append(value)
        return triples


def withdraw_unneeded_facts(store: Store, base: str) -> None:
    """Keeps those that some document's links need."""
    if facts := FactGraph(store.select, base):
        linked = (row["node"] for row in store.select(_LINKED))
        needed = facts.triples(node for node in linked if isinstance(node, Iri))
        if len(needed) < len(facts):
            store.replace({facts.iri: needed})


def _properties(facts: Facts) -> list[tuple[str, str]]:
    pairs = [(_LABEL, _tagged(facts.label))] if facts.label else []
    pairs += [(_ALIAS, _tagged(alias)) for alias in facts.aliases]
    pairs += [(_COMMENT, string(facts.description))] if facts.description else []
    pairs += zip((LATITUDE, LONGITUDE), map(term, facts.coordinates or ()), strict=False)
    pairs += [(known("propter:geonamesId"), string(number)) for number in facts.geonames]
    for name, nodes in (
        ("rdf:type", facts.types),
        ("propter:within", facts.within),
        ("skos:broader", facts.broader),
    ):
        pairs += [(known(name), term(Iri(each))) for each in nodes if not each.startswith(_OURS)]
    return pairs


def _tagged(label: Label) -> str:
    return string(label.text) + (f"@{label.language.lower()}" if label.language else "")
