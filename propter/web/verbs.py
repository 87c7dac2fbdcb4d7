"""The JSON API. The verbs that read or write the server's own files are not part of it."""

from collections.abc import Callable
from typing import Annotated, Any

import fastapi
from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from propter.api import Reply, named_queries
from propter.kb.inference.judging import Judgement
from propter.kb.sandbox import Query
from propter.ontology import PREFIXES
from propter.queries import query_library, query_text
from propter.reasoners.findings.results import Contradiction, RecurringCause, Unexplained
from propter.reasoners.proofs import Proof
from propter.reasoners.summary import Nucleus
from propter.reasoners.time.timeline import TimelineEntry
from propter.version import VERSION
from propter.web import schemas
from propter.web.negotiation import result
from propter.web.schemas import as_json
from propter.web.work import Lane, Shared, Work

router = APIRouter(prefix="/api", responses={"4XX": {"model": schemas.Failure}})

InUrl = fastapi.Query()
TEXT_FIELDS = ("name", "title", "date", "metadata", "text", "blocks", "sentences")
LAYER_FIELDS = (
    *("sources", "events", "units", "relations", "entities", "centering"),
    *("rhetoric", "times", "tenses", "order"),
)


async def _json(lane: Lane, job: Callable[[], object]) -> Response:
    return await lane.run(lambda: as_json(job()))


async def _kept(work: Work, doc: str, job: Callable[[], object]) -> Response:
    """The layers of a long document take seconds to read, and a reader comes back to it."""
    body = await work.layers.run(lambda: work.recall(doc, lambda: bytes(as_json(job()).body)))
    return Response(body, media_type="application/json")


def _ask(work: Work, verb: str, asked: schemas.Question) -> Reply:
    ask, keywords = work.kb.why if verb == "why" else work.kb.effects, asked.keywords()
    return ask(keywords.pop("question"), **keywords)


@router.get("/why", response_model=schemas.Answers)
async def why(asked: Annotated[schemas.Question, InUrl], work: Shared) -> Response:
    """Why something happened, as `propter why --json` gives it."""
    return await _json(work.questions, lambda: _ask(work, "why", asked).to_dict())


@router.get("/effects", response_model=schemas.Answers)
async def effects(asked: Annotated[schemas.Question, InUrl], work: Shared) -> Response:
    """What an event led to."""
    return await _json(work.questions, lambda: _ask(work, "effects", asked).to_dict())


@router.get("/report", response_class=HTMLResponse)
async def report(asked: Annotated[schemas.Report, InUrl], work: Shared) -> Response:
    """A reply as one self-contained HTML file."""
    page = await work.questions.run(lambda: work.kb.report(_ask(work, asked.verb, asked)))
    return HTMLResponse(page, headers={"Content-Disposition": 'attachment; filename="why.html"'})


@router.get("/explain", response_model=Proof)
async def explain(given: Annotated[schemas.Link, InUrl], work: Shared) -> Response:
    """The rule and premises of a link, down to quotes."""
    return await _json(work.reading, lambda: work.kb.explain(given.link))


@router.get("/causes", response_model=list[RecurringCause])
async def causes(given: Annotated[schemas.Topic, InUrl], work: Shared) -> Response:
    """Causes grouped by meaning, those in most documents first."""
    return await _json(work.findings, lambda: work.kb.causes(**given.keywords()))


@router.get("/contradictions", response_model=list[Contradiction])
async def contradictions(given: Annotated[schemas.Filter, InUrl], work: Shared) -> Response:
    """Statements that cannot all hold."""
    return await _json(work.findings, lambda: work.kb.contradictions(**given.keywords()))


@router.get("/unexplained", response_model=list[Unexplained])
async def unexplained(given: Annotated[schemas.Ranking, InUrl], work: Shared) -> Response:
    """Events that call for a cause and have none."""
    return await _json(work.findings, lambda: work.kb.unexplained(**given.keywords()))


@router.get("/timeline", response_model=list[TimelineEntry])
async def timeline(given: Annotated[schemas.Chronicle, InUrl], work: Shared) -> Response:
    """What happened, earliest first. Each entry also has `when`: its time, worded for a reader."""
    return await _json(
        work.findings, lambda: [e.to_dict() for e in work.kb.timeline(**given.keywords())]
    )


@router.get("/summary", response_model=list[Nucleus])
async def summary(given: Annotated[schemas.Length, InUrl], work: Shared) -> Response:
    """The most nuclear sentences of each document."""
    return await _json(work.findings, lambda: work.kb.summary(**given.keywords()))


@router.get("/documents", response_model=list[schemas.Listing])
async def documents(work: Shared) -> Response:
    """Every document, by name."""
    return await _json(
        work.reading,
        lambda: [schemas.Listing(d.name, d.iri, d.title, d.date, d.words) for d in work.kb.docs()],
    )


@router.get("/document", response_model=dict[str, Any])
async def document(doc: schemas.Name, work: Shared, layers: bool = True) -> Response:
    """A document's text and layers, but for its causal links.

    The keys are those of a `Document` in Python, and a span is [start, end].
    """

    def read() -> dict[str, object]:
        found = work.kb.document(doc) if layers else work.kb.text(doc)
        names = TEXT_FIELDS + (LAYER_FIELDS if layers else ())
        return {name: getattr(found, name) for name in names}

    return await (_kept(work, doc, read) if layers else _json(work.reading, read))


@router.get("/links", response_model=dict[str, Any])
async def links(doc: schemas.Name, work: Shared) -> Response:
    """A document's causal links by their IRIs: the inferred ones too, and none rejected."""
    return await _json(work.reading, lambda: work.kb.causal_links(doc))


@router.get("/queries", response_model=list[schemas.NamedQuery])
def queries() -> Response:
    """The named queries."""
    return as_json(
        [schemas.NamedQuery(n, said, query_text(n)) for n, said in named_queries().items()]
    )


@router.post("/query", response_class=Response)
async def query(given: schemas.Sparql, request: Request, work: Shared) -> Response:
    """Runs SPARQL or a named query, with some variables fixed. It replies as /sparql does."""
    sparql, parameters = given.query, dict(given.parameters)
    if sparql in named_queries():
        parameters |= query_library()[sparql].default_for(parameters)
        sparql = query_text(sparql)
        if isinstance(name := parameters.get("document"), str):
            parameters["document"] = await work.reading.run(lambda: work.kb.resolve(name))
    return await result(Query(sparql, parameters), request, work)


@router.get("/judgements", response_model=list[Judgement])
async def judgements(work: Shared, doc: schemas.Name | None = None) -> Response:
    """The links that have been confirmed or rejected."""
    return await _json(work.reading, lambda: work.kb.judgements(doc))


async def _may_write(request: Request, work: Shared) -> None:
    if not work.settings.allow_writing:
        raise HTTPException(403, "This server is read-only. Start it with --allow-writing.")
    # No form can send this type, and another site's script would have to ask first.
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise HTTPException(415, "Post application/json.")


_WRITING: dict[str, Any] = {"response_model": Judgement, "dependencies": [Depends(_may_write)]}


@router.post("/confirm", **_WRITING)
async def confirm(given: schemas.Verdict, work: Shared) -> Response:
    """Makes a link certain. Needs --allow-writing."""
    return await _json(work.writing, lambda: work.kb.confirm(given.link, given.by, given.note))


@router.post("/reject", **_WRITING)
async def reject(given: schemas.Verdict, work: Shared) -> Response:
    """Takes a link out of the answers. Needs --allow-writing."""
    return await _json(work.writing, lambda: work.kb.reject(given.link, given.by, given.note))


@router.post("/withdraw", **_WRITING)
async def withdraw(given: schemas.Link, work: Shared) -> Response:
    """Deletes a judgement, given by its own id or its link's. Needs --allow-writing."""
    return await _json(work.writing, lambda: work.kb.withdraw(given.link))


@router.get("/status", response_model=schemas.Status)
def status(work: Shared) -> Response:
    """How this server is set up."""
    kb, settings = work.kb, work.settings
    writing, timeout = settings.allow_writing, settings.timeout
    return as_json(schemas.Status(VERSION, len(kb.docs()), writing, timeout, kb.base, PREFIXES))
