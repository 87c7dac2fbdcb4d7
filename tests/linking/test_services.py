"""Linking to a service: a local endpoint and a mock of its search, with their faults."""

import json
import socket
import threading

import pytest

from propter.errors import PropterError
from propter.kb.identities import aliases
from propter.linking.services import SERVICES

from .conftest import facts, linked
from .server import Reply

WD = "http://www.wikidata.org/entity/"
LINKS = {"Nome": "Q1", "Juneau": "Q5001", "Portland": "Q7", "Maine": "Q8"}
NOTHING = json.dumps({"head": {"vars": []}, "results": {"bindings": []}}).encode()
DATES = (("Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT"),)


def test_wikidata(kb, server):
    assert not kb.link(**server.options()).problems
    assert linked(kb) == LINKS
    expected = {("lat", 64.5), ("long", -165.4), ("geonamesId", "1001"), ("type", WD + "Q10")}
    assert expected <= facts(kb, WD + "Q1") and ("label", "city") in facts(kb, WD + "Q10")
    rows = kb.query("causes-in-place", {"place": "Alaska"})
    assert {row["document"] for row in rows} == {"nome.txt", "juneau.txt"}
    found = aliases(kb._graphs)
    assert found["anvil city"] == {"nome.txt": "Nome"} and "no" not in found
    assert all("(me@example.org)" in each.user_agent for each in server.requests)


@pytest.mark.parametrize("server", ["dbpedia"], indirect=True)
def test_dbpedia(kb, server):
    kb.link("dbpedia", **server.options())
    assert linked(kb) == {"Nome": "Nome"}
    expected = {("geonamesId", "1001"), ("within", "http://dbpedia.org/resource/Alaska")}
    assert expected <= facts(kb, "http://dbpedia.org/resource/Nome")


def test_only_names_are_sent_and_each_once(kb, server):
    for _ in range(2):
        kb.link(**server.options())
    assert sorted(server.searched()) == kb.names_to_link()
    assert {*LINKS} <= {*server.searched()} <= {*LINKS, "Ngozi Okafor", "Karen Okafor"}
    queries = [each.fields["query"] for each in server.requests if each.path == "/sparql"]
    assert len(queries) == len(set(queries)) and not any("Nome" in each for each in queries)
    kb.link(**server.options(), doc="nome", refresh=True)
    assert server.searched().count("Nome") == 2


@pytest.mark.parametrize(
    ("path", "reply", "pause"),
    [
        ("/search", Reply(429, (("Retry-After", "17"),)), 17),
        ("/sparql", Reply(429, (("Retry-After", "17"),)), 17),
        ("/sparql", Reply(429), 60),
        ("/search", Reply(503), 1),
        ("/search", Reply(200, (("Retry-After", "9"),), b'{"error": {"code": "maxlag"}}'), 9),
        ("/search", Reply(body=b"<html>"), 1),
    ],
)
def test_it_waits_as_it_is_told_and_tries_again(kb, server, pauses, path, reply, pause):
    server.fail_once(path, reply)
    kb.link(**server.options(), doc="nome")
    assert linked(kb) == {"Nome": "Q1"} and pauses == [pytest.approx(pause, rel=0.5)]


@pytest.mark.parametrize(
    "reply",
    [
        Reply(200, (("X-SPARQL-MaxRows", "10000"),), NOTHING),
        Reply(200, (("X-SQL-State", "S1TAT"),), NOTHING),
        Reply(206, body=NOTHING),
        Reply(body=NOTHING[:-9] + b"java.util.concurrent.TimeoutException"),
        Reply(500),
    ],
)
def test_a_partial_result_is_asked_for_in_halves(kb, server, pauses, reply):
    def fault(request):
        return reply if "Q1> <" in request.fields.get("query", "") else None

    server.fault = fault
    kb.link(**server.options(), doc="nome")
    assert any(map(fault, server.requests)) and ("lat", 64.5) in facts(kb, WD + "Q1")


def test_a_long_pause_ends_the_run_and_binds_the_next(kb, server, pauses):
    server.fail_once("/search", Reply(429, DATES))
    for _ in range(2):
        with pytest.raises(PropterError, match="asks not to be called"):
            kb.link(**server.options())
    assert len(server.requests) == 1 and not pauses


def test_a_slow_reply_is_given_up(kb, server, pauses):
    over = threading.Event()
    server.fault = lambda _: over.wait(30) and None
    summary = kb.link(**server.options(), doc="nome", timeout=0.05)
    over.set()
    assert "did not answer in 0.05 s" in summary.problems[0] and pauses == [1, 2, 4]


@pytest.mark.parametrize("reply", [Reply(400), Reply(body=b'{"warnings": {}}')])
def test_a_failure_is_not_taken_for_no_match(kb, server, reply):
    kb.link(**server.options(), doc="nome")
    server.fault = lambda request: reply if request.fields.get("search") == "Nome" else None
    summary = kb.link(**server.options(), refresh=True)
    assert summary.problems[0].startswith("nome.txt: not linked") and linked(kb) == LINKS
    server.fault = lambda _: None
    assert not kb.link(**server.options()).problems and linked(kb) == LINKS


def test_a_run_resumes_where_the_service_failed(kb, server, pauses):
    server.fault = lambda request: Reply(503) if request.fields.get("search") == "Maine" else None
    with pytest.raises(PropterError, match=r"(?s)503.*2 of 4 documents are done"):
        kb.link(**server.options())
    assert linked(kb) == {"Nome": "Q1", "Juneau": "Q5001"}
    server.fault = lambda _: None
    kb.link(**server.options())
    assert linked(kb) == LINKS and server.searched().count("Nome") == 1


def test_an_interruption_keeps_what_is_done(kb, server):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        kb.link(**server.options(), progress=interrupt)
    assert linked(kb) == {"Juneau": "Q5001"}


def test_without_a_network_nothing_is_lost(kb, server):
    kb.link(**server.options())
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/"
        with pytest.raises(PropterError, match=r"Cannot reach .* network"):
            kb.link(search_url=url, sparql_url=url)
    assert linked(kb) == LINKS


def test_settings_are_checked():
    wikidata = SERVICES["wikidata"]
    for wrong, message in (
        (lambda: wikidata.user_agent(None), "--contact"),
        (lambda: wikidata.user_agent("me\r\nX: 1"), "plain ASCII"),
        (lambda: wikidata.mirrored("http://localhost/", None), "both"),
        (lambda: wikidata.mirrored("file:///a", "file:///b"), "not an http"),
    ):
        with pytest.raises(PropterError, match=message):
            wrong()
