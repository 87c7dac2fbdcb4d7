"""The shipped rules."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from propter.cli.proofs import proof_lines
from propter.kb.base import Graphs
from propter.kb.inference.engine import infer
from propter.kb.inference.facts import TrustedFacts
from propter.kb.inference.rules import Rule, shipped_rules
from propter.kb.terms import short_id
from propter.kb.triples import document_triples
from propter.text.document import MissingRole, Span
from propter.text.rhetoric import Constituent
from propter.text.times import TemporalLink

from .samples import REASON, Text, build, iri, links

FERRY, STORM = "The ferry was *cancelled", "A storm had *torn the ramp"


def inferred(text: Text) -> set[tuple[str, str]]:
    """Without a store."""
    document = text.document
    triples = document_triples(document, "urn:kb:")
    found = infer(document, triples, "urn:kb:", list(shipped_rules()), [], TrustedFacts()).triples

    def quotes(end: str) -> dict[str, str]:
        spans = {s: o[:-1].split("_")[-2:] for s, p, o in found if p.endswith(f"#{end}>")}
        return {node: document[Span(*map(int, span))] for node, span in spans.items()}

    return {(effect, quotes("cause")[node]) for node, effect in quotes("effect").items()}


def ferry() -> Text:
    return Text("The ferry was cancelled.", "A storm had torn the ramp.")


@pytest.mark.parametrize(
    ("sense", "first", "second"),
    [
        (REASON, FERRY, STORM),
        ("Contingency.Cause.Result", STORM, FERRY),
        ("Contingency.Purpose.Arg2-as-goal", FERRY, STORM),
        ("Contingency.Purpose.Arg1-as-goal", STORM, FERRY),
    ],
)
def test_senses_give_causes(sense: str, first: str, second: str):
    found = inferred(ferry().relation(sense, first, second))
    assert found == {("The ferry was cancelled", "A storm had torn the ramp")}


def test_other_senses_and_extracted_links_give_nothing():
    assert not inferred(ferry().relation("Comparison.Concession.Arg2-as-denier", FERRY, STORM))
    assert not inferred(ferry().relation(REASON, FERRY, STORM).link(FERRY, "had *torn", 0.1))


@pytest.mark.parametrize(
    ("role", "filler", "cause"),
    [
        ("ARGM_CAU", "because of the *storm", "the storm"),
        ("ARGM_PRP", "to *mend the ramp", "to mend the ramp"),
    ],
)
def test_roles_give_causes(tmp_path: Path, role: str, filler: str, cause: str):
    text = Text(f"The port closed {filler.replace('*', '')}.")
    text.event("*closed", "close.01", ARG1="The *port", **{role: filler})
    kb = text.store(tmp_path)
    assert list(links(kb)) == [("The port closed", cause)]
    assert kb.document("a.txt").causes == [] and kb.check(consistency=False).ok


@pytest.mark.parametrize(
    ("sentences", "filler"),
    [
        (["The port closed, but not because of the storm."], "because of the *storm"),
        (["The port closed not due to the storm."], "not due to the *storm"),
        (["The port closed despite the storm."], "despite the *storm"),
        (["The port closed in spite of the storm."], "of the *storm"),
        (["The port wasn't closed for the storm, but because of a strike."], "for the *storm"),
        (["The port closed for the storm.", "But that storm was not the cause."], "for the *storm"),
        (["The port closed for the storm.", "We ruled out that storm."], "for the *storm"),
        (["The port closed for the storm.", "It was not caused by that storm."], "for the *storm"),
    ],
)
def test_what_is_denied_or_conceded_is_no_cause(sentences: list[str], filler: str):
    text = Text(*sentences)
    text.event("*closed", "close.01", ARG1="The *port", ARGM_CAU=filler)
    if len(sentences) > 1:
        text.same_event("that *storm")
    assert not inferred(text)


def test_a_surer_extracted_link_is_not_turned_round():
    assert not inferred(ferry().relation(REASON, STORM, FERRY).link(FERRY, STORM))
    assert inferred(ferry().relation(REASON, STORM, FERRY).link(FERRY, STORM, 0.1))


def test_not_only_is_no_denial():
    text = Text("The port closed not only because of the storm.")
    text.event("*closed", "close.01", ARG1="The *port", ARGM_CAU="because of the *storm")
    assert inferred(text) == {("The port closed", "the storm")}


def test_causes_are_carried_over_coreference():
    text = build().link("*held up the release", "The *failure")
    text.event("*failed", ARG1="The *build")
    assert inferred(text) >= {
        ("The failure", "a key expired"),
        ("held up the release", "The build failed"),
    }


def test_causes_are_carried_over_implicit_arguments():
    text = Text("A gale hit, causing a blackout.", "The cause was a fallen mast.")
    causing = text.event("*causing", "cause.01", ARG1="a *blackout")
    causing.missing = [MissingRole("ARG0", True, text.mention("A *gale"), 0.7, "learnt")]
    cause = text.event("The *cause", "cause.01")
    cause.missing = [MissingRole("ARG1", True, text.mention("a *blackout"), 0.7, "learnt")]
    text.event("*was", "be.01", ARG1="The *cause", ARG2="a fallen *mast")
    assert inferred(text) == {("a blackout", "A gale"), ("a blackout", "a fallen mast")}


@pytest.mark.parametrize("relation", ["causal-cause", "causal-result"])
def test_the_discourse_tree_gives_far_causes(relation: str):
    text = Text("The ferry was cancelled.", "Many waited.", "A storm had torn the ramp.")
    text.event(FERRY), text.event(STORM)
    first, aside, last = text.document.units = text.document.sentences
    text.document.rhetoric = [
        Constituent(Span(0, last.end), "root", "span"),
        Constituent(Span(0, aside.end), "nucleus", "span"),
        Constituent(first, "nucleus", "span"),
        Constituent(aside, "satellite", "elaboration-additional"),
        Constituent(last, "satellite", relation),
    ]
    ends = ("The ferry was cancelled", "A storm had torn the ramp")
    assert inferred(text) == {ends if relation == "causal-cause" else ends[::-1]}


def test_a_later_cause_is_vetoed_with_what_would_follow_but_not_a_purpose(tmp_path: Path):
    text = build("We paused to think.").link("We *paused", "to *think")
    text.document.order = [
        TemporalLink(text.at(first), "begins-before", text.at(second))
        for first, second in (("failed", "expired"), ("paused", "think"))
    ]
    kb = text.store(tmp_path)
    assert list(links(kb)) == [("We paused", "to think")]
    assert kb.explain(iri(kb, "The build failed", "a key expired")).vetoed_by.name == "later-cause"
    assert [row["cause"] for row in kb.query("causal-links")] == ["to think"]


def test_a_proof_goes_down_to_quotes(tmp_path: Path):
    text = build("\x1b[2J.")
    text.document.sources["causes"] = "model:m"
    kb = text.store(tmp_path)
    proof = kb.explain(short_id(iri(kb, "The failure", "a key expired")))
    assert proof.rule.name == "same-effect" and proof.rule.sentence.startswith("What caused")
    link, mention = proof.premises
    assert (link.claim, link.source, link.premises) == ("explicit link", "model:m", [])
    assert proof.confidence < link.confidence and mention.quotes["words"].text == "failure"
    quote = proof.to_dict()["premises"][0]["quotes"]["cause"]
    assert text.document.text[quote["start"] : quote["end"]] == quote["text"] == "a key expired"
    assert any('effect: "The build failed"' in line for line in proof_lines(proof))
    kb.remove("a.txt")
    assert not Graphs(kb.path).select("SELECT * { ?link propter:rule [] }")


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.permutations(range(len(shipped_rules()))))
def test_the_order_of_the_rules_does_not_matter(order: list[int]):
    text = build("The port closed because of the storm.")
    text.event("*closed", "close.01", ARG1="The *port", ARGM_CAU="because of the *storm")
    text.relation(REASON, "The port *closed", "the *storm")
    text.relation("Contingency.Cause.Result", "The port *closed", "The build *failed")
    document = text.link("*held up the release", "The *failure").document
    triples = document_triples(document, "urn:kb:")

    def run(rules: list[Rule]) -> set[tuple[str, str, str]]:
        found = infer(document, triples, "urn:kb:", rules, [], TrustedFacts()).triples
        return {each for each in found if not each[1].endswith("#rule>")}

    renamed = [
        Rule(f"{n:02}", rule.text, True) for n, rule in zip(order, shipped_rules(), strict=True)
    ]
    found = run(renamed)
    assert found and found == run(list(shipped_rules()))
    assert not {each[:2] for each in found} & {each[:2] for each in triples}
