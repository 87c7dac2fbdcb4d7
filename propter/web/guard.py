"""Refuses what must not reach a route, and gives every response its protective headers."""

import asyncio
import re
from ipaddress import ip_address

from fastapi import HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from propter.web.failures import failure
from propter.web.settings import BODY_SECONDS, LONGEST_BODY, LONGEST_URL, Settings

LOCAL_NAMES = {"localhost", "127.0.0.1", "::1"}
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d+)?")


def host_name(header: str) -> str | None:
    found = _HOST.fullmatch(header.lower())
    return found and (found[1] or found[2])


def is_local(host: str) -> bool:
    return host == "localhost" or (_is_address(host) and ip_address(host).is_loopback)


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        given = [settings.host, *settings.allowed_hosts]
        self.names = LOCAL_NAMES | {host_name(each) or each.lower() for each in given}
        self.is_public = not is_local(settings.host)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_protected(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        async def receive_again() -> Message:
            return {"type": "http.request", "body": unread.pop()} if unread else await receive()

        request = Request(scope, receive)
        try:
            self.check_host(request.headers.get("host", ""))
            _check_site(request)
            unread = [await _bounded_body(request)]
        except HTTPException as refusal:
            await failure(request, refusal)(scope, receive, send_protected)
        except ClientDisconnect:
            pass
        else:
            await self.app(scope, receive_again, send_protected)

    def check_host(self, header: str) -> None:
        """Another site can point its own name at this machine, but it cannot own an address."""
        name = host_name(header) or ""
        if name not in self.names and not (self.is_public and _is_address(name)):
            raise HTTPException(
                400, f"This server does not answer as {header[:100]!r}. --allow-host adds a name."
            )


def _check_site(request: Request) -> None:
    """Another site may link to this one. It may not post to it, nor load from it."""
    headers = request.headers
    origin = headers.get("origin")
    is_foreign = headers.get("sec-fetch-site", "none") not in ("same-origin", "none") or (
        origin is not None and origin.partition("://")[2].lower() != headers["host"].lower()
    )
    is_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    if is_foreign and not is_link:
        raise HTTPException(403, "Requests from other sites are refused.")


async def _bounded_body(request: Request) -> bytes:
    if len(request.scope["raw_path"]) + len(request.scope["query_string"]) > LONGEST_URL:
        raise HTTPException(414, f"The URL is longer than {LONGEST_URL:,} bytes. Use POST.")
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > LONGEST_BODY:
                    raise HTTPException(413, f"The request is larger than {LONGEST_BODY:,} bytes.")
    except TimeoutError:
        raise HTTPException(408, f"The request took over {BODY_SECONDS} s to arrive.") from None
    return bytes(body)
