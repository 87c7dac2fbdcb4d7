"""Chooses the format of a response by the Accept header (RFC 9110, section 12.5.1)."""

import re
from collections.abc import Iterable

from fastapi import HTTPException, Request, Response

from propter.kb.sandbox import Query
from propter.kb.store import Form
from propter.web.work import Work

# The format behind each media type. Of those that a client likes equally, the first is chosen.
GRAPH_TYPES = {
    "text/turtle": "turtle",
    "application/ld+json": "jsonld",
    "application/n-triples": "ntriples",
    "application/rdf+xml": "rdfxml",
    "application/json": "jsonld",
    "application/xml": "rdfxml",
    "application/turtle": "turtle",
    "text/n3": "turtle",
    "text/plain": "ntriples",
}
TABLE_TYPES = {
    "application/sparql-results+json": "json",
    "application/sparql-results+xml": "xml",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "application/json": "json",
    "application/xml": "xml",
}
TYPES: dict[Form, dict[str, str]] = {
    "select": TABLE_TYPES,
    "ask": TABLE_TYPES,
    "graph": GRAPH_TYPES,
}
_QUALITY = re.compile(r";\s*q=([01](?:\.\d*)?|\.\d+)")


def preferred(request: Request, offers: Iterable[str]) -> str | None:
    accept = ",".join(request.headers.getlist("accept")).lower().strip() or "*/*"
    qualities = {
        entry.partition(";")[0].strip(): float(found[1]) if (found := _QUALITY.search(entry)) else 1
        for entry in accept.split(",")
    }

    def liking(offer: str) -> tuple[float, int]:
        """The narrowest range that fits decides, and wins a tie."""
        ranges = [offer, offer.partition("/")[0] + "/*", "*/*"]
        fitting = ((qualities[each], -at) for at, each in enumerate(ranges) if each in qualities)
        return next(fitting, (0, 0))

    best = max(offers, key=liking)
    return best if liking(best)[0] else None


def wants_page(request: Request) -> bool:
    return preferred(request, [*GRAPH_TYPES, "text/html"]) == "text/html"


def unacceptable(offers: Iterable[str]) -> HTTPException:
    return HTTPException(406, f"This can be sent as: {', '.join(offers)}.")


async def result(query: Query, request: Request, work: Work) -> Response:
    """Runs a query, whose form is not known until then."""
    chosen = {form: best for form in TYPES if (best := preferred(request, TYPES[form]))}
    if not chosen:
        raise unacceptable(TABLE_TYPES | GRAPH_TYPES)
    formats = {form: TYPES[form][media_type] for form, media_type in chosen.items()}
    form, data = await work.sparql(query._replace(formats=formats), request)
    if form not in chosen:
        raise unacceptable(TYPES[form])
    return Response(data, headers={"Vary": "Accept"}, media_type=chosen[form])
