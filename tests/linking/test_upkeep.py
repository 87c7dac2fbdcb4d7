"""What becomes of links and facts when documents go, and what `check` finds in them."""

import io
import re

import pytest

from propter.kb.facts import LATITUDE, facts_iri
from propter.kb.terms import companion_iri, known, term
from propter.linking.cache import FILE_NAME, KEPT_SECONDS, Cache

from .conftest import facts, linked
from .samples import PLACES

X = "https://example.org/x/"
QUOTING_RULE = """# Quotes each cause, under a node of no document.
CONSTRUCT { <urn:x:all> <urn:x:cause> ?text } WHERE { [] propter:cause/nif:anchorOf ?text }"""


def everything(kb) -> str:
    kb.export(data := io.BytesIO(), "nquads")
    return data.getvalue().decode()


def test_removing_a_document_withdraws_the_facts_that_only_it_needed(kb, catalogue):
    kb.link(catalogue(PLACES))
    kb.remove("juneau")
    assert not facts(kb, X + "juneau") and not facts(kb, X + "okafor")
    assert facts(kb, X + "nome") and facts(kb, X + "alaska")
    kb.remove("nome")
    assert f"<{facts_iri(kb.base)}>" not in everything(kb)


def test_so_does_changing_one(kb, catalogue, tmp_path):
    kb.link(catalogue(PLACES))
    (tmp_path / "nome.txt").write_text("The airport was closed.\n")
    kb.ingest(tmp_path / "nome.txt", replace=True)
    assert not facts(kb, X + "nome") and facts(kb, X + "alaska")


def test_nothing_of_a_removed_document_is_left_in_the_graph_or_the_index(kb, server, tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "quote.rq").write_text(QUOTING_RULE)
    kb.infer(tmp_path / "rules")
    kb.link("wikidata", **server.options())
    kb.confirm(kb.why("Why was the airport closed?").answers[0].link, note="Seen in Nome.")
    words = re.compile(r"(?i)\bnome\b|runway|Anvil City")

    def traces() -> set[bool]:
        stored = (line for line in everything(kb).splitlines() if "/patterns/" not in line)
        index = "".join(file.read_text("latin-1") for file in kb.path.glob("index/*.*"))
        return {any(map(words.search, stored)), "runway" in index or "nome.txt" in index}

    assert traces() == {True}
    kb.remove("nome")
    assert traces() == {False}
    assert b"Nome" in (kb.path / FILE_NAME).read_bytes()  # as the docs say


def test_the_cache_erases_what_it_no_longer_uses(tmp_path, pauses):
    Cache(tmp_path).put("urn:x:search", {"Nome": []})
    assert Cache(tmp_path, refresh=True) and b"Nome" in (tmp_path / FILE_NAME).read_bytes()
    pauses.append(KEPT_SECONDS + 1)
    assert Cache(tmp_path) and b"Nome" not in (tmp_path / FILE_NAME).read_bytes()


def test_a_blank_place_does_not_break_the_chain_and_no_entry_is_a_sentence(kb, catalogue):
    nome = f""":nome rdfs:label "Nome" ; a schema:City, {known("nif:Sentence")} ;
        schema:containedInPlace _:area . _:area schema:containedInPlace _:area, :alaska .
        :alaska rdfs:label "Alaska" ."""
    kb.link(catalogue(nome))
    assert linked(kb) == {"Nome": "nome"} and kb.query("causes-in-place", {"place": "Alaska"})
    assert [each for name, each in facts(kb, X + "nome") if name == "type"] == [
        "http://schema.org/City"
    ]


@pytest.mark.parametrize(
    ("kind", "predicate", "value", "message"),
    [
        ("identities", known("itsrdf:taConfidence"), term(1.5), "taConfidence"),
        ("identities", known("propter:identifies"), "<urn:x:none>", "no entity of the document"),
        ("identities", known("propter:identity"), "<urn:x:none>", "facts about its entry"),
        ("facts", LATITUDE, term(91.0), f"facts: <{X}nome>"),
    ],
)
def test_check_finds_faults_in_links_and_facts(kb, catalogue, kind, predicate, value, message):
    kb.remove("juneau", "portland", "stranger")
    kb.link(catalogue(PLACES))
    graph = facts_iri(kb.base) if kind == "facts" else companion_iri(kb.base, kind, "nome.txt")
    triples = kb._graphs._snapshot().store.terms(graph)
    with kb._graphs.writing() as writer:
        writer.put_graph(graph, [(s, p, value if p == predicate else o) for s, p, o in triples])
    [problem] = kb.check(consistency=False).problems
    assert message in str(problem)
