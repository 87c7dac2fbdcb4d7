"""Wikidata and DBpedia: how each is searched, and which of its properties are fetched."""

import html
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from propter.errors import PropterError
from propter.linking.entries import Statement
from propter.linking.vocabulary import iri
from propter.version import VERSION

HITS = "10"  # for each name


class Service(NamedTuple):
    name: str
    search_url: str
    sparql_url: str
    parameters: Callable[[str], dict[str, str]]  # of the search for a name
    hits: Callable[[Any], Iterator[Statement]]  # what its reply says of each hit
    properties: tuple[str, ...]

    def mirrored(self, search_url: str | None, sparql_url: str | None) -> "Service":
        """Both or neither, or the user of a private mirror would call the public service too."""
        if not search_url and not sparql_url:
            return self
        if not search_url or not sparql_url:
            raise PropterError("A mirror needs both a search URL and a SPARQL URL.")
        for url in (search_url, sparql_url):
            if not _is_web_address(url):
                raise PropterError(f"{url!r} is not an http or https URL.")
        return self._replace(search_url=search_url, sparql_url=sparql_url)

    def user_agent(self, contact: str | None) -> str:
        if not contact and self.name == "wikidata":
            raise PropterError(
                "Wikidata wants to know whom to contact about its clients. Give your email address "
                "or web page with --contact, or in $PROPTER_CONTACT; it is sent with each request."
            )
        if contact and not re.fullmatch(r"[ -'*-~]+", contact):
            raise PropterError(f"The contact {contact!r} must be plain ASCII, with no brackets.")
        return f"Propter/{VERSION} {f'({contact}) ' if contact else ''}Python-urllib"


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        is_sound = bool(parts.hostname) and parts.port != 0 and bool(re.fullmatch("[!-~]+", url))
    except ValueError:
        return False
    return is_sound and parts.scheme in ("http", "https")


def _wikidata_search(name: str) -> dict[str, str]:
    fixed = {"action": "wbsearchentities", "format": "json", "type": "item", "limit": HITS}
    return fixed | {"language": "en", "uselang": "en", "search": name}


def _wikidata_hits(reply: Any) -> Iterator[Statement]:
    for hit in reply["search"]:
        item = hit.get("concepturi") or iri(f"wd:{hit['id']}")
        for name, text in (
            ("rdfs:label", hit.get("label")),
            ("skos:altLabel", hit.get("match", {}).get("text")),
            ("schema:description", hit.get("description")),
        ):
            if text:
                yield item, iri(name), str(text), "en"


def _dbpedia_search(name: str) -> dict[str, str]:
    """Lookup hands the query to Lucene, for which most punctuation is syntax."""
    return {"query": re.sub(r"[^\w.']+", " ", name), "format": "JSON", "maxResults": HITS}


def _dbpedia_hits(reply: Any) -> Iterator[Statement]:
    """Every field is a list of strings, in which the words that were found are marked up."""
    for hit in reply["docs"]:
        for name, field in (
            ("rdfs:label", "label"),
            ("skos:altLabel", "redirectlabel"),
            ("rdfs:comment", "comment"),
            ("dbo:wikiPageInDegree", "refCount"),
        ):
            for text in hit.get(field, ()):
                plain = html.unescape(re.sub("</?B>", "", str(text)))
                yield hit["resource"][0], iri(name), plain, "en"


_WIKIDATA = (
    "rdfs:label skos:altLabel schema:description wikibase:sitelinks wdt:P31 wdt:P625 wdt:P1566"
    " wdt:P131 wdt:P17 wdt:P19 wdt:P27 wdt:P54 wdt:P108 wdt:P159 wdt:P361 wdt:P749"
)
_DBPEDIA = (
    "rdfs:label rdfs:comment dbo:description rdf:type geo:lat geo:long owl:sameAs dbo:isPartOf"
    " dbo:subdivision dbo:state dbo:county dbo:region dbo:country dbo:locatedInArea dbo:location"
    " dbo:city dbo:birthPlace dbo:headquarter dbo:team"
)
SERVICES = {
    "wikidata": Service(
        "wikidata",
        "https://www.wikidata.org/w/api.php",
        "https://query.wikidata.org/sparql",
        _wikidata_search,
        _wikidata_hits,
        tuple(_WIKIDATA.split()),
    ),
    "dbpedia": Service(
        "dbpedia",
        "https://lookup.dbpedia.org/api/search",
        "https://dbpedia.org/sparql",
        _dbpedia_search,
        _dbpedia_hits,
        tuple(_DBPEDIA.split()),
    ),
}
