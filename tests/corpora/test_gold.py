"""Gold layers in a knowledge base: kept, marked, completed by the model and compared with it."""

from pathlib import Path

import pytest

import propter
from propter import KnowledgeBase, PropterError
from propter.text.layers import gold_layers

from .samples import BRAT, CONLL_2012, DIS, TEXT, TIMEML, TREEBANK, written


def rows(knowledge_base: KnowledgeBase, query: str) -> list[tuple]:
    return sorted(tuple(row.values()) for row in knowledge_base._graphs.select(query))


def gold(knowledge_base: KnowledgeBase, name: str) -> list[object]:
    each = knowledge_base.document(name)
    relations = [relation._replace(chains=None) for relation in each.relations]
    roles = [(event.head, event.roleset, event.arguments) for event in each.events]
    layers = [each.words, each.entities, each.centering, each.rhetoric, each.causes, each.order]
    return [*layers, relations, roles, each.labels, each.annotations, sorted(gold_layers(each))]


def test_the_model_and_enrich_keep_gold(corpus: Path, empty: KnowledgeBase, monkeypatch):
    assert not empty.ingest(corpus, gold_only=True).problems
    given = gold(empty, "ferry.conllu")
    assert not empty.document("interview.conllu").events
    summary = empty.ingest(corpus)
    assert len(summary.updated) == 3 and summary.foreign == ["hafen.conllu"]
    assert gold(empty, "ferry.conllu") == given
    interview = empty.document("interview.conllu")
    assert "overheat" in [event.lemma for event in interview.events]
    assert interview.sources["roles"].startswith("model:")
    monkeypatch.setattr("propter.collection.VERSION", "later")
    assert sorted(empty.enrich().reanalysed) == ["ferry.conllu", "interview.conllu"]
    assert gold(empty, "ferry.conllu") == given
    assert sorted(empty.document("hafen.conllu").sources) == ["sentences", "syntax", "tokens"]
    assert empty.why("Why was the ramp damaged?").answers[0].cause.text.startswith("a storm")


def test_gums_labels_can_be_queried(corpus: Path, empty: KnowledgeBase):
    empty.ingest(corpus, gold_only=True)
    assert rows(empty, "SELECT ?who { [] propter:sentenceType 'wh' ; propter:speaker ?who }") == [
        ("Ana",)
    ]
    bridges = """SELECT ?from ?status ?to { [] nif:anchorOf ?from ;
        propter:informationStatus ?status ; propter:bridgesTo/nif:anchorOf ?to }"""
    assert ("The ramp", "acc:inf", "the harbour") in rows(empty, bridges)
    identity = "SELECT ?page { [] nif:anchorOf 'Oban' ; itsrdf:taIdentRef ?page }"
    assert rows(empty, identity) == [("https://en.wikipedia.org/wiki/Oban",)]
    across = """SELECT ?subject { ?event propter:roleset roleset:hit.01 ; nif:dependency [
        nif:dependencyRelationType 'nsubj' ; nif:lemma ?subject ] }"""
    assert rows(empty, across) == [("storm",)]


def test_predictions_stand_beside_gold_and_nothing_is_seen_twice(
    corpus: Path, empty: KnowledgeBase
):
    names = ("roles", "entities", "causal-links", "discourse-relations", "sentences", "sources")
    empty.ingest(corpus)
    before = [list(empty.query(name)) for name in names]
    empty.ingest(
        corpus, predict=["syntax", "roles", "entities", "relations", "causes", "sentences"]
    )
    assert [list(empty.query(name)) for name in names] == before
    compared = """SELECT ?gold ?predicted { ?word nif:anchorOf 'storm' ; propter:upos ?gold .
        [] rdf:subject ?word ; rdf:predicate propter:upos ; rdf:object ?predicted }"""
    assert rows(empty, compared) == [("NOUN", "NOUN")]
    assert len(empty.ingest(corpus).unchanged) == 3  # the request is remembered
    assert empty.check(consistency=False).ok


def test_the_model_reads_the_gold_tokens_and_tree(here: Path, empty: KnowledgeBase):
    # The tree reads "The" as a negation of "rose", which no parser would.
    odd = TREEBANK.replace("The\tthe\tDET\tDT\t_\t2\tdet", "The\tnot\tPART\tDT\t_\t3\tadvmod")
    empty.ingest(written(here / "in", {"a.conllu": odd, "b.conll": CONLL_2012, "c.tml": TIMEML}))
    assert empty.document("a.conllu").events[-1].polarity == "negative"
    filled = empty.document("b.conll")
    assert [word.lemma for word in filled.words[:2]] == ["Ann", "leave"]
    assert filled[filled.events[0].arguments[1].head] == "boat"
    timed = empty.document("c.tml")
    assert (timed.events[-1].roleset, timed.events[-1].polarity) == ("rise.01", "negative")


def test_layers_merge_across_ingests_in_any_order(here: Path, empty: KnowledgeBase):
    written(here, {"rst/a.dis": DIS, "dep/a.conllu": TREEBANK, "x/a.ann": BRAT, "x/a.txt": TEXT})
    for path in ("rst", "dep", "x/a.ann", "dep", "rst"):
        assert not empty.ingest(path, gold_only=True).problems
    assert [record.name for record in empty.docs()] == ["a.conllu"]
    assert {"syntax", "rhetoric", "causes"} <= set(empty.document("a.conllu").sources)
    written(here, {"rst/a.dis": DIS.replace("cause", "reason")})
    assert empty.ingest("dep", gold_only=True).updated == ["a.conllu"]
    written(here, {"rst/a.dis": "( Root"})
    assert "a.dis, line 1" in empty.ingest("dep", gold_only=True).problems[0]
    assert empty.document("a.conllu").rhetoric[1].relation == "reason"


def test_a_malformed_file_does_not_stop_the_batch(here: Path, empty: KnowledgeBase):
    written(here, {"in/a.conllu": "1\tRain\n", "in/b.conllu": TREEBANK})
    summary = empty.ingest("in", gold_only=True)
    assert summary.added == ["b.conllu"] and summary.problems[0].startswith("in/a.conllu, line 1")


def test_a_document_that_leaves_its_file_is_removed(here: Path, empty: KnowledgeBase):
    parts = [f"# newdoc id = {name}\n{TREEBANK}" for name in ("x", "y", "y")]
    empty.ingest(written(here / "in", {"a.conllu": "".join(parts)}), gold_only=True)
    assert [each.name for each in empty.docs()] == ["a.conllu/x", "a.conllu/y", "a.conllu/y-2"]
    empty.ingest(written(here / "in", {"a.conllu": parts[0]}), gold_only=True)
    assert [each.name for each in empty.docs()] == ["a.conllu"]


def test_stray_files_among_ordinary_ones_are_only_counted(here: Path, empty: KnowledgeBase):
    stray = {
        "a.ann": "notes",
        "b.ann": BRAT,
        "pom.xml": "<project",
        "x.ttl": "<a> <b> <c> .",
        "README": "Hi",
    }
    summary = empty.ingest(written(here / "in", {"a.txt": TEXT, **stray}))
    assert (summary.added, summary.problems, summary.other_files) == (["a.txt"], [], 5)
    assert not empty.document("a").words
    assert empty.ingest("in", tokens=True).updated == ["a.txt"]
    assert rows(empty, "SELECT ?w { [] propter:root/nif:lemma ?w }") == [("fall",), ("rise",)]
    assert not gold_layers(empty.document("a"))


def test_requests_that_cannot_be_met_are_refused(corpus: Path):
    with propter.temporary() as knowledge_base:
        with pytest.raises(PropterError, match="'verbs' cannot be predicted"):
            knowledge_base.ingest(corpus, predict="verbs")
        with pytest.raises(PropterError, match="--gold-only"):
            knowledge_base.ingest(corpus, predict="roles", gold_only=True)
