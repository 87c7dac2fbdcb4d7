"""The rows of the named queries over corpora, claims and the graph itself."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

import propter
from propter import KnowledgeBase
from propter.cli import cli
from propter.kb.base import Graphs
from propter.kb.results import QueryResult
from propter.kb.sandbox import Limits, Query, QueryPool
from propter.queries import query_library, query_text
from propter.text.document import CausalLink, Document, Event, Span

FERRY, INTERVIEW = "ferry.conllu", "interview.conllu"
REASON = "Contingency.Cause.Reason"


@pytest.fixture(scope="module")
def ask() -> Iterator:
    """Gives some columns of a named query. One worker runs them all."""
    with closing(QueryPool(Limits(30))) as pool:

        def rows(kb: KnowledgeBase, query: str, columns: str, /, **parameters) -> list:
            result = QueryResult(*kb.sparql(Query(query_text(query), parameters), pool))
            found = [tuple(row[column] for column in columns.split()) for row in result]
            return found if " " in columns else [cell for (cell,) in found]

        yield rows


ON_GOLD = [
    ("words", {"lemma": "ferry"}, "document start", [(FERRY, 4), (FERRY, 131)]),
    ("words", {"upos": "PRON", "relation": "nsubj"}, "FORM", ["It", "I"]),
    ("words", {"feature": "Number=Plur"}, "FORM LEMMA XPOS", [("Workers", "worker", "NNS")]),
    ("words", {"feature": "Number=Pl"}, "FORM", []),
    ("words", {"lemma": "der"}, "FORM", ["Die", "dem"]),
    ("word-forms", {"form": "it"}, "document LEMMA", [(FERRY, "it"), (INTERVIEW, "it")]),
    (
        "dependencies",
        {"relation": "obj", "dependent_upos": "PRON"},
        "governor word",
        [("repair", "it"), ("replaced", "it")],
    ),
    ("dependencies", {"head": "hit", "dependent": "storm"}, "deprel start", [("nsubj", 42)]),
    ("lemmas", {"upos": "PRON"}, "lemma words", [("it", 3), ("I", 1)]),
    ("lemmas", {"lemma": "it", "document": FERRY}, "words", [1]),
    ("connectives", {}, "connective sense relations", [("because", REASON, 2)]),
    (
        "senses-by-rhetoric",
        {},
        "sense rhetoric relations",
        [
            ("Comparison.Concession.Arg2-as-denier", "elaboration-additional", 1),
            (REASON, "causal-cause", 2),
            ("Contingency.Cause.Result", "causal-result", 1),
            ("Hypophora", "topic-question", 1),
        ],
    ),
    (
        "rhetorical-relations",
        {"relation": "causal-cause", "document": INTERVIEW},
        "nucleus satellite",
        [("It overheated", "because the filter was blocked.")],
    ),
    (
        "bridging",
        {"antecedent_type": "place"},
        "anaphor antecedent distance",
        [("The ramp", "the harbour", 13)],
    ),
    ("status-by-function", {"function": "obj"}, "status mentions", [("giv:act", 2), ("new", 1)]),
    (
        "transitions-by-genre",
        {"transition": "establishment"},
        "genre sentences",
        [("interview", 1), ("news", 2)],
    ),
    ("transitions-by-genre", {"field": "no such field"}, "genre", []),
    ("transitions-by-sentence-type", {"type": "wh"}, "transition", ["establishment"]),
    ("annotations", {"category": "Causes"}, "slot annotations", [("Arg1", 1), ("Arg2", 1)]),
    ("gold-coverage", {"layer": "rhetoric"}, "gold automatic absent", [(2, 0, 1)]),
    ("events-by-date", {}, "date event time", [("2024-03-05", "sailed", "Tuesday")]),
    ("events-by-date", {"since": 2024, "until": "2024-03-05"}, "event", ["sailed"]),
    ("events-by-date", {"until": "2024-02"}, "event", []),
    ("events-by-date", {"since": "2024-03-06"}, "event", []),
    (
        "provenance",
        {"layer": "units"},
        "source documents",
        [("corpus:conllu", 1), ("corpus:rs3", 1)],
    ),
    (
        "entities",
        {"type": "object", "document": FERRY},
        "start entity mentions",
        [(0, "The ferry to Oban", 2), (69, "The ramp", 2)],
    ),
]


@pytest.mark.parametrize(("name", "parameters", "columns", "expected"), ON_GOLD)
def test_on_the_example_corpus(ask, gold, name, parameters, columns, expected):
    assert ask(gold, name, columns, **parameters) == expected


def test_graph_sizes_add_up(ask, gold):
    sizes = ask(gold, "graph-sizes", "document triples")
    assert {name for name, _ in sizes} == {"", FERRY, INTERVIEW, "hafen.conllu"}
    (total,) = ask(gold, "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }", "n")
    assert sum(triples for _, triples in sizes) == total


@pytest.mark.parametrize("name", query_library())
def test_each_listed_parameter_is_taken_and_narrows(ask, gold, name):
    for parameter in query_library()[name].parameters:
        if parameter != "until":  # any date is before this value
            assert not ask(gold, name, "", **{parameter: "no such value"}), parameter


def test_a_default_stands_only_without_parameters(gold):
    assert {row["LEMMA"] for row in gold.query("words", {"document": "ferry"})} == {"because"}
    assert [row["FORM"] for row in gold.query("words", {"upos": "PART"})] == ["n't"]


def test_the_list_shows_parameters():
    lines = CliRunner().invoke(cli, ["query", "--list"]).stdout.splitlines()
    assert len(lines) == len(query_library()) + 1
    (line,) = (each for each in lines if each.startswith("bridging "))
    assert line.endswith("anaphor_type, antecedent_type, document")


def test_gold_against_predicted(ask, repository: Path, tmp_path: Path):
    """One lemma of the gold is made wrong, so the model must disagree there."""
    treebank = (repository / "examples" / "corpus" / INTERVIEW).read_text("utf-8")
    (tmp_path / INTERVIEW).write_text(treebank.replace("\tpump\tNOUN", "\tpomp\tNOUN"), "utf-8")
    kb = propter.open(tmp_path / "kb")
    kb.ingest(tmp_path / INTERVIEW, predict=["syntax"])
    errors = ask(kb, "prediction-errors", "text predicted gold", property="lemma")
    assert ("pump", "pump", "pomp") in errors
    right = 20 - len(errors)
    assert ask(kb, "prediction-scores", "predicted gold right recall", property="lemma") == [
        (20, 20, right, right / 20)
    ]


CLAIMS = (
    "Ada says orders failed as writes stopped. Writes stopped as the disk filled. "
    "Perhaps mail lagged as DNS broke. Pages hung, not as caches died."
)


@pytest.fixture(scope="module")
def claims(tmp_path_factory: pytest.TempPathFactory) -> KnowledgeBase:
    def span(words: str) -> Span:
        return Span(start := CLAIMS.index(words), start + len(words))

    def verb(words: str) -> Span:
        return Span(span(words).end - len(words.split()[-1]), span(words).end)

    def link(effect: str, cause: str, **more) -> CausalLink:
        ends = span(effect), span(cause), verb(effect), verb(cause)
        return CausalLink(*ends, "explicit", 0.9, **more)

    document = Document("claims.txt", CLAIMS)
    document.causes = [
        link("orders failed", "writes stopped", claimant=span("Ada")),
        link("Writes stopped", "the disk filled"),
        link("mail lagged", "DNS broke", stance="supposed"),
        link("Pages hung", "caches died", stance="denied"),
    ]
    heads = [head for each in document.causes for head in (each.effect_head, each.cause_head)]
    document.events = [Event(head, document[head]) for head in heads]
    document.sources = {"roles": "test", "causes": "test"}
    with Graphs(folder := tmp_path_factory.mktemp("claims")).writing() as writer:
        writer.put(document)
    return propter.open(folder)


def test_who_claims_what(ask, claims):
    found = ask(claims, "claimed-causes", "claimant stance cause", name="ada")
    assert found == [("Ada", "stated", "writes stopped")]


def test_supposed_and_denied_causes(ask, claims):
    found = ask(claims, "doubted-causes", "stance cause")
    assert found == [("supposed", "DNS broke"), ("denied", "caches died")]


def test_a_cause_that_is_explained_in_a_retelling_is_no_root(ask, claims):
    assert ask(claims, "root-causes", "document cause") == [("claims.txt", "the disk filled")]


def test_links_by_origin(ask, claims):
    found = ask(claims, "links-by-origin", "status links mean_confidence", kind="explicit")
    assert found == [("", 2, 0.9), ("vetoed", 2, 0.9)]
