"""Users' rules."""

from pathlib import Path

import pytest

import propter
from propter.errors import PropterError
from propter.kb.base import Graphs
from propter.kb.inference import guarded

from .samples import Text, build, iri, links

TWICE = "SELECT ?s ?p ?o { GRAPH ?g { ?s ?p ?o } } GROUP BY ?s ?p ?o HAVING (COUNT(*) > 1)"


def folder(tmp_path: Path, **rules: str) -> Path:
    (tmp_path / "rules").mkdir()
    for name, text in rules.items():
        (tmp_path / "rules" / f"{name}.rq").write_text(text)
    return tmp_path / "rules"


def flood(name: str = "a.txt") -> Text:
    text = Text("Rain fell.", "The river rose.", "The road flooded.", "The bus stopped.", name=name)
    text.link("The river *rose", "Rain *fell").link("The road *flooded", "The river *rose")
    return text.link("The bus *stopped", "The road *flooded")


def test_rules_stay_in_force_until_dropped(tmp_path: Path, repository: Path):
    kb, rules = flood().store(tmp_path), repository / "examples" / "rules"
    added = {each.rule: each for each in kb.infer(rules).rules}
    assert added["chain"].links == 3 and added["weather"].triples == 3
    far, farther = (links(kb)[end, "Rain fell"] for end in ("The road flooded", "The bus stopped"))
    assert 0.9 > far.confidence > farther.confidence and kb.use_rules(rules) is None
    flood("b.txt").store(tmp_path)
    assert links(kb, "b.txt") == links(kb)
    kb.reject(iri(kb, "The road flooded", "The river rose"))
    assert len(links(kb)) == 2
    assert kb.infer(drop_rules=True).dropped == ["chain", "weather"]
    assert len(links(kb, "b.txt")) == 3


def test_a_shipped_rule_can_be_switched_off(tmp_path: Path):
    kb = build().store(tmp_path)
    kb.infer(off="same-effect")
    assert len(links(kb)) == len(links(build().store(tmp_path))) == 1
    kb.infer(on=["same-effect"])
    assert len(links(kb)) == 2
    with pytest.raises(PropterError, match="no rule named 'nonsense'"):
        kb.infer(off="nonsense")


def test_no_triple_stands_twice(tmp_path: Path):
    flood("b.txt").store(tmp_path)
    kb = flood().store(tmp_path)
    rule = """CONSTRUCT {
        <urn:x> <urn:has> ?lemma . propter:Event a owl:Class .
        ?event nif:lemma ?lemma ; nif:beginIndex ?start ; <urn:note> [ <urn:word> ?lemma ]
    } WHERE { ?event nif:lemma ?lemma ; nif:beginIndex ?start }"""
    kb.infer(folder(tmp_path, copy=rule))
    graphs = Graphs(kb.path)
    assert not graphs.select(TWICE) and len(graphs.select("SELECT * { ?e <urn:note> ?n }")) == 8
    for name, left in (("a.txt", 4), ("b.txt", 0)):
        kb.remove(name)
        assert len(graphs.select("SELECT * { <urn:x> <urn:has> ?lemma }")) == left


def test_a_late_veto_takes_back_what_followed(tmp_path: Path):
    kb = build().store(tmp_path)
    mark = 'CONSTRUCT { ?link <urn:is> "odd" } WHERE { ?link propter:kind "explicit" }'
    veto = 'CONSTRUCT { ?link propter:status "vetoed" } WHERE { ?link <urn:is> "odd" }'
    kb.infer(folder(tmp_path, mark=mark, veto=veto))
    assert not links(kb)


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        ("CONSTRUCT { ?a ?b } WHERE {}", "line 1"),
        ("SELECT * { ?a ?b ?c }", "not a CONSTRUCT"),
        ("CONSTRUCT { ?a ?b ?c } WHERE { SERVICE <urn:nowhere> { ?a ?b ?c } }", "no network"),
        ("CONSTRUCT { [] propter:effect <urn:x> ; propter:cause <urn:y> } WHERE {}", "no span"),
        ("CONSTRUCT { ?l propter:confidence 1 } WHERE { ?l propter:cause [] }", "changes a link"),
        (
            "CONSTRUCT { <urn:x> <urn:n> ?next } WHERE "
            "{ OPTIONAL { <urn:x> <urn:n> ?n } BIND (COALESCE(?n, 0) + 1 AS ?next) }",
            "does not end",
        ),
        (
            "CONSTRUCT { <urn:x> <urn:n> ?n } WHERE "
            "{ SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l } }",
            "stopped after",
        ),
    ],
)
def test_a_bad_rule_is_named_and_changes_nothing(tmp_path: Path, monkeypatch, rule, reason):
    if reason == "stopped after":
        monkeypatch.setattr(guarded, "RULE_SECONDS", 0.5)
    kb = build().store(tmp_path)
    version = Graphs(kb.path).version()
    with pytest.raises(PropterError, match=rf"rule bad\.rq: .*{reason}"):
        kb.infer(folder(tmp_path, bad=rule))
    assert Graphs(kb.path).version() == version


def test_a_rule_that_fails_on_a_new_document_does_not_cost_it(tmp_path: Path):
    kb = propter.open(tmp_path / "kb")
    kb.use_rules(folder(tmp_path, half="CONSTRUCT { [] propter:cause ?c } { [] propter:cause ?c }"))
    with Graphs(kb.path).writing() as writer:
        writer.put(build().document)
    assert len(links(kb)) == 2 and "half.rq" in writer.problems[0]
