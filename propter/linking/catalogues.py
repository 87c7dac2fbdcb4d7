"""What linking needs of a catalogue, and the catalogue that is a file."""

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from propter.errors import PropterError
from propter.kb.facts import Facts
from propter.linking.entries import Entries
from propter.linking.lookup import Lookup
from propter.linking.syntaxes import read_statements
from propter.linking.vocabulary import FIELDS


class Catalogue(Protocol):
    def lookup(self, names: Iterable[str]) -> Lookup:
        """Holds at least the entries for these names."""

    def facts(self, iris: list[str]) -> list[Facts]: ...


class FileCatalogue:
    def __init__(self, path: Path, base: str) -> None:
        """`base` is for the file's relative IRIs."""
        self.entries = Entries(read_statements(path, base, FIELDS))
        self._lookup = Lookup(self.entries)
        if not self._lookup:
            raise PropterError(
                f"{path} has no entry to link to. One needs an IRI, and a name by rdfs:label, "
                "skos:prefLabel, skos:altLabel or schema:name."
            )

    def lookup(self, names: Iterable[str] = ()) -> Lookup:
        return self._lookup

    def facts(self, iris: list[str]) -> list[Facts]:
        return [self.entries.facts(iri) for iri in iris]


def facts_around(catalogue: Catalogue, identities: Iterable[str]) -> list[Facts]:
    """Those of the identities, of every place that contains one, and of their classes."""
    found: dict[str, Facts] = {}
    wanted = set(identities)
    while wanted:
        found |= {facts.iri: facts for facts in catalogue.facts(sorted(wanted))}
        wanted = {above for iri in wanted for above in (*found[iri].within, *found[iri].broader)}
        wanted -= found.keys()
    classes = {each for facts in found.values() for each in facts.types} - found.keys()
    named = [Facts(each.iri, each.label) for each in catalogue.facts(sorted(classes)) if each.label]
    return [*found.values(), *named]
