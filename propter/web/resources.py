"""Resolves the graph's IRIs: to RDF for a program, and to the page for a browser."""

from urllib.parse import unquote, urlencode, urlsplit

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from propter.kb.results import QueryResult
from propter.kb.sandbox import Query
from propter.kb.terms import Iri, escape, term
from propter.web.negotiation import result, wants_page
from propter.web.work import Shared

router = APIRouter(tags=["SPARQL"])

# Each is completed with `%`, by a term that has been checked.
KNOWN = "ASK { { GRAPH %(iri)s { ?s ?p ?o } } UNION { %(iri)s ?p ?o } UNION { ?s ?p %(iri)s } }"
ABOUT = """CONSTRUCT { ?s ?p ?o } WHERE {
  { GRAPH %(iri)s { ?s ?p ?o } }
  UNION { %(iri)s ?p ?o BIND (%(iri)s AS ?s) }
  UNION { { SELECT * { ?s ?p %(iri)s } LIMIT 1000 } BIND (%(iri)s AS ?o) }
}"""


@router.get("/resource", response_class=Response)
async def resource(iri: str, request: Request, work: Shared) -> Response:
    """The graph that an IRI names, its own triples, and up to 1,000 that point to it."""
    terms = {"iri": term(Iri(iri))}
    if not QueryResult(*await work.sparql(Query(KNOWN % terms), request)):
        raise HTTPException(404, f"The knowledge base says nothing of {iri}.")
    if not wants_page(request):
        return await result(Query(ABOUT % terms), request, work)
    names = {record.iri: record.name for record in await work.reading.run(work.kb.docs)}
    view = {"view": "read", "doc": names[iri]} if iri in names else {"view": "node", "iri": iri}
    return RedirectResponse(f"/?{urlencode(view)}", 303, {"Vary": "Accept"})


@router.api_route("/{path:path}", methods=["GET", "HEAD"], include_in_schema=False)
async def under_the_base(request: Request, work: Shared) -> Response:
    """The server stands for the base IRI, with or without that IRI's own path."""
    path = request.scope["raw_path"].decode(errors="replace")
    if path.startswith("/api/"):
        raise HTTPException(404, "The API has no such GET. /docs lists what it has.")
    base = work.kb.base
    own_path = urlsplit(base).path
    rest = path.removeprefix(own_path if path.startswith(own_path) else "/")
    return await resource(
        base + "/".join(map(escape, map(unquote, rest.split("/")))), request, work
    )
