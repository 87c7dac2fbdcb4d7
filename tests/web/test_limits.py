"""What a server refuses, and that it goes on serving."""

import asyncio
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

import psutil
import pytest
from fastapi import HTTPException

import propter
from propter.web.settings import LONGEST_BODY, LONGEST_URL, MOST_WAITING
from propter.web.work import Lane

from .servers import ENDLESS, NAMES, Server, serving


def workers(server: Server) -> set[psutil.Process]:
    return set(psutil.Process(server.process.pid).children())


def wait_until(condition) -> None:
    for _ in range(400):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("It never came about.")


def test_the_host_header(server: Server, small: Server):
    for host in ("localhost", f"LocalHost:{server.port}", "[::1]:80"):
        assert server.send("GET", "/", Host=host).status == 200
    for host in ("propter.test", "localhost.propter.test", "localhost:1@propter.test", ""):
        assert server.send("GET", "/api/documents", Host=host).status == 400
    assert small.send("GET", "/", Host="propter.test:8000").status == 200


def test_other_sites_may_only_link(server: Server):
    target = "/sparql?query=ASK%7B%7D"
    assert server.send("GET", target, Origin=server.url).status == 200
    for origin in ("http://other.test", "null", "http://127.0.0.1:1"):
        assert server.send("GET", target, Origin=origin).status == 403
    for use, status in (("script", 403), ("iframe", 403), ("document", 200)):
        reply = server.send("GET", target, Sec_Fetch_Site="cross-site", Sec_Fetch_Dest=use)
        assert reply.status == status
        assert "default-src 'none'" in reply.headers["Content-Security-Policy"]


def test_sparql_never_writes(small: Server):
    form = "application/x-www-form-urlencoded"
    for update in ("DROP ALL", f"LOAD <{small.url}/sparql>"):
        assert small.get("/sparql", query=update).status == 403
        for body, kind in ((update, "application/sparql-update"), (f"update={update}", form)):
            assert small.send("POST", "/sparql", body, Content_Type=kind).status == 403
    assert small.column(NAMES)


def test_a_query_reaches_neither_the_network_nor_a_file(server: Server, tmp_path: Path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        for dataset in ({}, {"default-graph-uri": url}):
            query = f"ASK {{ SERVICE <{url}> {{ ?s ?p ?o }} }}"
            assert server.get("/sparql", query=query, **dataset).status == 403
        assert not server.column(f"SELECT * FROM <{url}> {{ ?s ?p ?o }}")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    file = tmp_path / "own.ttl"
    file.write_text('<urn:a> <urn:b> "private" .')
    assert not server.column(f"SELECT * FROM <{file.as_uri()}> {{ ?s ?p ?o }}")
    for reply in (
        server.get("/sparql", query=str(file)),
        server.post("/api/query", {"query": str(file)}),
        server.get("/api/document", doc=str(file)),
        server.get("/page/../settings.py"),
    ):
        assert reply.status in (400, 404) and "private" not in reply.text


def test_the_size_of_a_request(server: Server):
    body = "ASK {} #".ljust(LONGEST_BODY, "x")
    sent = [
        server.send("POST", "/sparql", each, Content_Type="application/sparql-query").status
        for each in (body, body + "x")
    ]
    assert sent == [200, 413]
    assert server.get("/sparql", query="x" * LONGEST_URL).status == 414


def test_the_time_limit_stops_one_query_and_no_other(small: Server):
    with ThreadPoolExecutor() as threads:
        endless = threads.submit(small.get, "/sparql", query=ENDLESS)
        served = 0
        while not endless.done():
            served += bool(small.column(NAMES))
            time.sleep(0.1)
    assert endless.result().status == 504 and "after 3 s" in endless.result().text
    assert served > 1


def test_the_limits_on_memory_and_results(small: Server):
    doubling = " ".join(f"BIND (CONCAT(?v{n}, ?v{n}) AS ?v{n + 1})" for n in range(19))
    query = f'SELECT ?v19 {{ BIND ("{"x" * 500}" AS ?v0) {doubling} }}'
    assert "150 MB of memory" in small.get("/sparql", query=query).text
    large = small.get("/sparql", query="SELECT * { ?a ?b ?c . ?d ?e ?f } LIMIT 5000")
    assert large.status == 422 and "--max-result" in large.text
    assert small.get("/sparql", query=f"ASK {{ FILTER {'(' * 9000}1{')' * 9000} }}").status == 400
    assert small.column(NAMES)


def test_workers_are_kept_and_bounded(small: Server):
    with ThreadPoolExecutor(8) as threads:
        assert all(threads.map(small.column, [NAMES] * 16))
    kept = workers(small)
    assert 1 <= len(kept) <= 2
    assert small.column(NAMES) and workers(small) == kept


def test_a_query_ends_when_its_client_leaves(server: Server):
    server.column(NAMES)
    before = workers(server)
    spent = sum(each.cpu_times().user for each in before)
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        target = f"/sparql?{urlencode({'query': ENDLESS})}"
        client.sendall(f"GET {target} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        wait_until(lambda: sum(each.cpu_times().user for each in before) > spent + 0.05)
    wait_until(lambda: workers(server) < before)


def test_a_full_queue_says_so():
    async def crowd() -> list[object]:
        lane, release = Lane(1, patience=60), threading.Event()
        jobs = [asyncio.create_task(lane.run(release.wait)) for _ in range(MOST_WAITING + 2)]
        await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
        release.set()
        return await asyncio.gather(*jobs, return_exceptions=True)

    *served, refused = asyncio.run(crowd())
    assert set(served) == {True}
    assert isinstance(refused, HTTPException) and refused.status_code == 503


def test_it_answers_during_an_ingest_and_then_sees_it(small: Server, tmp_path: Path):
    (tmp_path / "late.txt").write_text("The match was abandoned because the pitch had flooded.")
    during = []
    with propter.open(small.kb) as writer:
        writer.ingest(tmp_path, progress=lambda _: during.append(small.column(NAMES)))
    assert during and all(during) and "late.txt" in small.column(NAMES)
    reply = small.get("/api/why", question="Why was the match abandoned?").json()
    assert "flooded" in reply["answers"][0]["cause"]["text"]

    assert "flooded" in small.get("/api/document", doc="late").json()["text"]
    (tmp_path / "late.txt").write_text("The match was played.")
    with propter.open(small.kb) as writer:
        writer.ingest(tmp_path)
    assert small.get("/api/document", doc="late").json()["text"] == "The match was played."


def test_stopping_leaves_no_query_running(kb):
    with ThreadPoolExecutor() as threads, serving(kb.path) as server:
        endless = threads.submit(server.get, "/sparql", query=ENDLESS)
        wait_until(lambda: workers(server))
        (worker,) = workers(server)
    assert isinstance(endless.exception(), ConnectionError) or endless.result().status == 503
    assert not worker.is_running()


def test_mistakes_at_the_start(server: Server, tmp_path: Path):
    for kb, message in ((server.kb, "Cannot listen"), (tmp_path, "ingest")):
        command = ["-m", "propter", "serve", "--kb", str(kb), "--port", str(server.port)]
        result = subprocess.run([sys.executable, *command], capture_output=True, text=True)
        assert result.returncode == 1 and message in result.stderr
