"""A catalogue on the web: candidates by its search, facts by SPARQL. It is sent only names."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from propter.kb.facts import Facts
from propter.kb.store import is_iri
from propter.linking.cache import Cache
from propter.linking.client import Client, Incomplete, RequestFailed
from propter.linking.entries import Entries, Statement
from propter.linking.lookup import Lookup
from propter.linking.services import Service
from propter.linking.vocabulary import iri
from propter.linking.wordings import Wordings
from propter.text.document import Document

BATCH = 40  # entries a query

# DBpedia gives an entry dozens of classes and aliases in other vocabularies.
_FILTERS = {
    "rdf:type": f'STRSTARTS(STR(?o), "{iri("dbo:")}")',
    "owl:sameAs": 'CONTAINS(STR(?o), "geonames.org/")',
}
_ENGLISH = '!isLiteral(?o) || LANG(?o) = "" || LANG(?o) = "en" || LANG(?o) = "mul"'
_NUMBER = re.compile(r"\d{5}")  # of a ticket or an account, which is no name
_LANGUAGE = re.compile(r"([a-zA-Z]+(-[a-zA-Z0-9]+)*)?")


def names_in(document: Document, wordings: Wordings) -> Iterator[str]:
    """All that is sent of a document: its proper names, and the last two words of a person's."""
    for entity in document.entities:
        for mention in entity.mentions if entity.type != "time" else ():
            span = wordings.name(mention)
            if not span or not wordings.is_proper(mention):
                continue
            words = document[span].split()
            if len(document[span]) > 1 and not _NUMBER.search(document[span]):
                yield " ".join(words)
                if entity.type == "person" and len(words) > 2 and words[-2].istitle():
                    yield " ".join(words[-2:])


class RemoteCatalogue:
    def __init__(self, service: Service, client: Client, cache: Cache) -> None:
        self._service, self._client, self._cache = service, client, cache
        self._hits: dict[str, set[Statement]] = {}

    def lookup(self, names: Iterable[str]) -> Lookup:
        """Facts are fetched only for the hits that fit a name, as the search finds much else."""
        names = list(dict.fromkeys(names))
        hits = [statement for name in names for statement in self._search(name)]
        rough = Lookup(Entries(hits))
        fitting = {hit.entry.facts.iri for name in names for hit in rough.hits(name)}
        for statement in hits:
            if statement[0] in fitting:
                self._hits.setdefault(statement[0], set()).add(statement)
        return Lookup(self._entries(sorted(fitting)))

    def facts(self, iris: list[str]) -> list[Facts]:
        entries = self._entries(iris)
        return [entries.facts(each) for each in iris]

    def _entries(self, iris: list[str]) -> Entries:
        url = self._service.sparql_url
        known = self._cache.get(url, iris)
        missing = [each for each in iris if each not in known]
        for start in range(0, len(missing), BATCH):
            known |= self._fetch(missing[start : start + BATCH])
        found = [*known.values(), *(self._hits.get(each, ()) for each in iris)]
        return Entries(statement for statements in found for statement in statements)

    def _search(self, name: str) -> list[Statement]:
        service, url = self._service, self._service.search_url
        if name not in (known := self._cache.get(url, [name])):
            reply = self._client.get(url, service.parameters(name))
            with _understanding(url):
                known[name] = [each for each in service.hits(reply) if is_iri(each[0])]
            self._cache.put(url, known)
        return [tuple(each) for each in known[name]]

    def _fetch(self, iris: list[str]) -> dict[str, list[Statement]]:
        """A partial result is never used: the two halves are asked for instead."""
        url = self._service.sparql_url
        try:
            reply = self._client.select(url, self._query(iris), is_smallest=len(iris) == 1)
        except Incomplete:
            if len(iris) == 1:
                raise
            half = len(iris) // 2
            return self._fetch(iris[:half]) | self._fetch(iris[half:])
        found: dict[str, list[Statement]] = {each: [] for each in iris}
        with _understanding(url):
            for statement in filter(None, map(self._statement, reply["results"]["bindings"])):
                found[statement[0]].append(statement)
        self._cache.put(url, found)
        return found

    def _query(self, iris: list[str]) -> str:
        """Plain SPARQL 1.1, in which each branch is a look-up by subject and property."""
        values = " ".join(f"<{each}>" for each in iris)
        branches = (
            f"{{ VALUES ?s {{ {values} }} ?s <{iri(name)}> ?o ."
            f" FILTER ({_FILTERS.get(name, _ENGLISH)}) BIND ({number} AS ?property) }}"
            for number, name in enumerate(self._service.properties)
        )
        return "SELECT DISTINCT ?s ?property ?o WHERE {\n" + "\nUNION ".join(branches) + "\n}"

    def _statement(self, row: Any) -> Statement | None:
        predicate = iri(self._service.properties[int(row["property"]["value"])])
        subject, value, language = row["s"]["value"], row["o"], row["o"].get("xml:lang", "")
        if value["type"].endswith("literal") and _LANGUAGE.fullmatch(language):
            return subject, predicate, str(value["value"]), language
        is_node = value["type"] == "uri" and is_iri(value["value"])
        return (subject, predicate, value["value"], None) if is_node else None


@contextmanager
def _understanding(url: str) -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise RequestFailed(f"{url} sent a reply of an unexpected form.") from error
