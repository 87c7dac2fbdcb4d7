"""The JSON API gives what the Python API does."""

import json

import pytest

from .servers import ODD_NAME, ODD_TEXT, Server

CONCERT = "Why was the concert postponed?"


@pytest.mark.parametrize(
    ("verb", "question"), [("why", CONCERT), ("effects", "The singer lost her voice")]
)
def test_replies(server: Server, kb, verb: str, question: str):
    asked = {"question": question, "depth": 2, "explain": True}
    reply = getattr(kb, verb)(question, depth=2, explain=True)
    assert reply.answers and server.get(f"/api/{verb}", **asked).json() == reply.to_dict()


@pytest.mark.parametrize("verb", ["causes", "contradictions", "unexplained", "timeline", "summary"])
def test_findings(server: Server, kb, verb: str):
    names = ["2024-03-05-checkout-outage", "harbour"]
    found = server.get(f"/api/{verb}", doc=names).json()
    expected = getattr(kb, verb)(doc=names)
    assert found == [each.to_dict() if verb != "summary" else vars(each) for each in expected]


def test_documents(server: Server, kb):
    listed = server.get("/api/documents")
    assert len(listed.json()) == len(kb.docs())
    assert json.dumps(str(kb.path.parent))[1:-1] not in listed.text
    document = server.get("/api/document", doc=ODD_NAME).json()
    assert document["text"] == ODD_TEXT
    assert server.get("/api/links", doc=ODD_NAME).json().keys() == kb.causal_links(ODD_NAME).keys()
    assert "postponed" in [ODD_TEXT[slice(*event["head"])] for event in document["events"]]
    assert "events" not in server.get("/api/document", doc=ODD_NAME, layers=False).json()


def test_a_named_query_with_a_parameter(server: Server):
    body = {"query": "documents", "parameters": {"document": "harbour"}}
    (row,) = server.post("/api/query", body).json()["results"]["bindings"]
    assert row["document"]["value"] == "harbour.md"


@pytest.mark.parametrize(
    ("path", "parameters", "status", "message"),
    [
        ("why", {}, 400, "question: Field required"),
        ("why", {"question": "Why?", "depth": 0}, 400, "depth"),
        ("why", {"question": "Why?", "dock": "harbour"}, 400, "dock"),
        ("why", {"question": "Why?", "doc": "harbor"}, 404, "Did you mean"),
        ("why", {"question": "Why?", "where": "team"}, 400, "FIELD=VALUE"),
        ("document", {"doc": "a\0/b\0"}, 404, "no document"),
        ("explain", {"link": "urn:none"}, 404, "no link"),
        ("ingest", {}, 404, "/docs"),
    ],
)
def test_mistakes(server: Server, path: str, parameters: dict, status: int, message: str):
    reply = server.get(f"/api/{path}", **parameters)
    assert reply.status == status and message in json.loads(reply.text)["message"]


def test_openapi(server: Server):
    description = server.get("/openapi.json").json()
    assert {"/sparql", "/api/why", "/api/confirm"} <= description["paths"].keys()
    assert "confidence" in description["components"]["schemas"]["Answer"]["properties"]


def test_judging(server: Server, small: Server):
    def links() -> list[str]:
        return [each["link"] for each in small.get("/api/why", question=CONCERT).json()["answers"]]

    body = {"link": links()[0]}
    assert server.post("/api/reject", body).status == 403
    assert small.post("/api/reject", body, Origin="http://other.test").status == 403
    assert (
        small.send("POST", "/api/reject", json.dumps(body), Content_Type="text/plain").status == 415
    )
    assert small.get("/api/reject", **body).status == 404
    assert server.get("/api/judgements").json() == small.get("/api/judgements").json() == []

    made = small.post("/api/reject", body | {"by": "Ann"}, Origin=small.url).json()
    assert made["by"] == "Ann" and body["link"] not in links()
    assert small.post("/api/withdraw", {"link": made["id"]}).status == 200
    assert body["link"] in links()
