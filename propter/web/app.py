"""Puts the server together, and runs it."""

import mimetypes
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Response
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles

from propter.api import KnowledgeBase
from propter.errors import PropterError
from propter.version import VERSION
from propter.web import endpoint, resources, verbs
from propter.web.failures import EXPECTED, failure
from propter.web.guard import Guard
from propter.web.settings import LONGEST_URL, MOST_CONNECTIONS, Settings
from propter.web.work import Work

PAGE = Path(__file__).with_name("page")
DESCRIPTION = (
    "Offsets count code points, and ends are exclusive. "
    'A failure has a status of 400 or more, and under /api/ the body {"message": "..."}.'
)


def create_app(kb: KnowledgeBase, settings: Settings) -> FastAPI:
    work = Work(kb, settings)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        with closing(work.pool):
            yield

    # FastAPI's own pages of documentation load their scripts from elsewhere.
    app = FastAPI(
        title="Propter",
        version=VERSION,
        description=DESCRIPTION,
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.work = work
    app.add_middleware(Guard, settings=settings)
    for kind in EXPECTED:
        app.add_exception_handler(kind, failure)

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> Response:
        return FileResponse(PAGE / "index.html")

    @app.get("/docs", include_in_schema=False)
    async def documentation() -> Response:
        return RedirectResponse("/?view=api")

    mimetypes.add_type("text/javascript", ".js")  # some Windows registries say text/plain
    app.mount("/page", StaticFiles(directory=PAGE))
    for module in (verbs, endpoint, resources):  # the last takes every other path
        app.include_router(module.router)
    return app


def serve(kb: KnowledgeBase, settings: Settings, announce: Callable[[str], object]) -> None:
    """Runs until it is interrupted. `announce` gets the address once requests can be sent."""
    kb.docs()  # raises where there is no knowledge base
    config = uvicorn.Config(
        create_app(kb, settings),
        log_level="warning",  # an access log would hold users' questions
        http="h11",
        ws="none",
        h11_max_incomplete_event_size=2 * LONGEST_URL,
        limit_concurrency=MOST_CONNECTIONS,
        timeout_graceful_shutdown=2,
        server_header=False,
    )
    with _listening(settings.host, settings.port) as listener:
        host = {"0.0.0.0": "localhost", "::": "localhost"}.get(settings.host, settings.host)
        announce(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    if not host:  # which would mean every interface
        raise PropterError("--host is empty. Give an address, or leave the option out.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        reason = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        raise PropterError(
            f"Cannot listen on {host}, port {port}: {reason}. Try another --port or --host."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a reply waits 40 ms
    return listener
