"""A SPARQL endpoint over a real store, and mocks of the two search APIs, on localhost."""

import json
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from propter.kb.store import Store, parse_turtle
from propter.kb.terms import Iri

NAMES = """SELECT * { ?item rdfs:label|skos:altLabel ?name OPTIONAL { ?item rdfs:label ?label
    FILTER (LANG(?label) != "ru") } } ORDER BY ?item"""


class Request(NamedTuple):
    path: str
    fields: dict[str, str]
    user_agent: str


class Reply(NamedTuple):
    status: int = 200
    headers: tuple[tuple[str, str], ...] = ()
    body: bytes = b""


class Server(ThreadingHTTPServer):
    """`fault` may give a reply in place of the right one."""

    def __init__(self, turtle: str) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.store = Store.writable()
        self.store.replace({Iri("urn:data"): parse_turtle(turtle)})
        self.requests: list[Request] = []
        self.fault: Callable[[Request], Reply | None] = lambda _: None
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def options(self) -> dict[str, str]:
        root = f"http://127.0.0.1:{self.server_port}"
        return {"search_url": f"{root}/search", "sparql_url": f"{root}/sparql"}

    def searched(self) -> list[str]:
        fields = (each.fields for each in self.requests if each.path == "/search")
        return [each.get("search") or each["query"] for each in fields]

    def fail_once(self, path: str, reply: Reply) -> None:
        waiting = [reply]
        self.fault = lambda request: waiting.pop() if waiting and request.path == path else None

    def answer(self, request: Request) -> bytes:
        if request.path == "/sparql":
            return self.store.answer(request.fields["query"], {})[1]
        wanted = (request.fields.get("search") or request.fields["query"]).lower()
        rows = [row for row in self.store.select(NAMES) if row["name"].lower().startswith(wanted)]
        if request.fields.get("action") == "wbsearchentities":
            hits = [
                {
                    "id": row["item"].rpartition("/")[2],
                    "concepturi": row["item"],
                    "label": row["label"],
                    "match": {"type": "label", "language": "en", "text": row["name"]},
                }
                for row in rows
            ]
            return json.dumps({"search": hits, "success": 1}).encode()
        docs = [
            {"resource": [row["item"]], "label": [f"<B>{row['label']}</B>"], "refCount": ["300"]}
            for row in rows
        ]
        return json.dumps({"docs": docs}).encode()

    def handle_error(self, request, client_address) -> None:
        """A client that has timed out is gone when its reply is written."""


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        request = Request(url.path, dict(parse_qsl(url.query or form)), self.headers["User-Agent"])
        self.server.requests.append(request)
        reply = self.server.fault(request) or Reply(body=self.server.answer(request))
        self.send_response(reply.status)
        for header in reply.headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(reply.body)

    do_POST = do_GET

    def log_message(self, *_: object) -> None:
        pass
