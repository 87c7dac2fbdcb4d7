"""`/sparql`: the query operation of the SPARQL 1.1 Protocol, and the service description."""

from typing import Annotated
from urllib.parse import parse_qs

import fastapi
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from propter.kb.errors import QueryRefused
from propter.kb.sandbox import Query
from propter.kb.terms import Iri
from propter.web.negotiation import result, wants_page
from propter.web.work import Shared

router = APIRouter(tags=["SPARQL"])

FORM, DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"
UPDATE = "application/sparql-update"
DESCRIPTION = """
PREFIX sd: <http://www.w3.org/ns/sparql-service-description#>
PREFIX format: <http://www.w3.org/ns/formats/>
CONSTRUCT {
  [] a sd:Service ; sd:endpoint ?endpoint ;
     sd:supportedLanguage sd:SPARQL11Query ; sd:feature sd:UnionDefaultGraph ;
     sd:resultFormat format:SPARQL_Results_JSON, format:SPARQL_Results_XML,
       format:SPARQL_Results_CSV, format:SPARQL_Results_TSV,
       format:Turtle, format:JSON-LD, format:N-Triples, format:RDF_XML ;
     sd:defaultDataset [ a sd:Dataset ; sd:defaultGraph [ a sd:Graph ] ] .
} WHERE {}
"""
_POSTED = {
    DIRECT: {"schema": {"type": "string"}},
    FORM: {"schema": {"type": "object", "properties": {"query": {"type": "string"}}}},
}


@router.head("/sparql", include_in_schema=False)
@router.get("/sparql", response_class=Response)
async def query_by_url(
    request: Request,
    work: Shared,
    query: str | None = None,
    _default: Annotated[list[str] | None, fastapi.Query(alias="default-graph-uri")] = None,
    _named: Annotated[list[str] | None, fastapi.Query(alias="named-graph-uri")] = None,
) -> Response:
    """Runs a query. The Accept header chooses the format. With no query, describes the service."""
    fields = _fields(request.scope["query_string"])
    if query is not None or "update" in fields:
        return await result(_query(fields), request, work)
    if wants_page(request):
        return RedirectResponse("/?view=query", 303, {"Vary": "Accept"})
    endpoint = Iri(request.url.replace(query=""))
    return await result(Query(DESCRIPTION, {"endpoint": endpoint}), request, work)


@router.post(
    "/sparql", response_class=Response, openapi_extra={"requestBody": {"content": _POSTED}}
)
async def query_by_post(request: Request, work: Shared) -> Response:
    """Runs a query that is posted directly, or as a form."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    in_url, body = request.scope["query_string"], await request.body()
    if media_type not in (FORM, DIRECT, UPDATE):
        raise HTTPException(415, f"Post a query as {DIRECT} or {FORM}.")
    fields = _fields(in_url + b"&" + body if media_type == FORM else in_url)
    if media_type != FORM:
        fields.setdefault("query" if media_type == DIRECT else "update", []).append(_text(body))
    return await result(_query(fields), request, work)


def _query(fields: dict[str, list[str]]) -> Query:
    if "update" in fields:
        raise QueryRefused("This endpoint only reads: SPARQL Update is refused.")
    if len(queries := fields.get("query", [])) != 1:
        raise HTTPException(400, f"A request needs one `query`, and this has {len(queries)}.")
    default, named = (  # forms send an empty field for "all graphs"
        [*filter(None, fields.get(f"{kind}-graph-uri", []))] for kind in ("default", "named")
    )
    return Query(queries[0], default_graphs=default, named_graphs=named)


def _fields(encoded: bytes) -> dict[str, list[str]]:
    """Latin-1 keeps every byte, so that bad UTF-8 is found and not replaced."""
    fields = parse_qs(encoded.decode("latin-1"), keep_blank_values=True, encoding="latin-1")
    return {key: [_text(each.encode("latin-1")) for each in fields[key]] for key in fields}


def _text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise HTTPException(400, "The request is not UTF-8.") from None
