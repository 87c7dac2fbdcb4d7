"""A real `propter serve`, in a process of its own."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
NAMES = "SELECT ?name { ?document a propter:Document ; propter:name ?name } ORDER BY ?name"

# Markup, and characters that JavaScript counts twice, stand before the quotes.
MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>'
ODD_NAME = "a <b> & é#1.txt"
ODD_TEXT = (
    f"Status 😀😀 𝒳 {MARKUP} was posted.\n\n"
    "The concert was postponed because the singer had lost her voice.\n"
)


class Reply(NamedTuple):
    status: int
    headers: Message
    text: str

    def json(self) -> Any:
        assert self.status == 200, self.text
        return json.loads(self.text)


@dataclass
class Server:
    port: int
    process: subprocess.Popen[str]
    kb: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def send(self, method: str, target: str, body: Any = None, **headers: str) -> Reply:
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, target, body, named)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read().decode())

    def get(self, path: str, accept: str = "*/*", **parameters: Any) -> Reply:
        return self.send("GET", f"{path}?{urlencode(parameters, doseq=True)}", Accept=accept)

    def post(self, path: str, body: object, **headers: str) -> Reply:
        return self.send("POST", path, json.dumps(body), Content_Type="application/json", **headers)

    def column(self, query: str, **parameters: Any) -> list[str]:
        rows = self.get("/sparql", query=query, **parameters).json()["results"]["bindings"]
        return [term["value"] for row in rows for term in row.values()]


@contextmanager
def serving(kb: Path, *options: str) -> Iterator[Server]:
    command = [sys.executable, "-m", "propter", "serve", "--kb", str(kb), "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            line = process.stderr.readline()
            found = re.search(r"http://127\.0\.0\.1:(\d+)/", line)
            assert found, line + process.stderr.read()
            yield Server(int(found[1]), process, kb)
        finally:
            process.terminate()
        assert "Traceback" not in (log := process.stderr.read()), log
