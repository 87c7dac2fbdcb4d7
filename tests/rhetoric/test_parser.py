import shutil

import pytest
import rdflib

from propter.kb.terms import expand
from propter.neural.analysis import parsed
from propter.neural.layers import rhetoric
from propter.neural.layers.discourse import find_units
from propter.neural.layers.rhetoric_labels import LABELS
from propter.neural.reading import Reading
from propter.neural.runtime import Runtime, shared_runtime
from propter.ontology import ontology_turtle
from propter.text.markdown import read_markdown
from propter.text.rhetoric import attachments, branchings, central_units, children, coarse, tree_of

PROSE = "The pump stopped because a fuse had blown. We fitted a new one, and the tank filled."
REPORT = f"""# Report

## Monday

{PROSE}

### Noon

{PROSE}

### Night

- The valve leaked.
- It was sealed.

## Tuesday

{PROSE}
"""


def read(text, runtime=None):
    runtime = runtime or shared_runtime()
    reading = parsed(Reading(read_markdown("text.md", text), runtime), runtime)
    reading.document.units = find_units(reading)
    rhetoric.mark_rhetoric(reading)
    return reading


def assert_is_one_tree(document):
    tree = document.rhetoric
    leaves = [node.span for node, below in zip(tree, children(tree), strict=True) if not below]
    assert leaves == document.units
    assert len(central_units(tree)) == 1
    assert tree_of(central_units(tree), attachments(tree)) == tree


@pytest.mark.parametrize(
    ("text", "relation", "satellite"),
    [
        ("The ferry was late because the engine failed.", "causal", "because the engine failed."),
        ("We added a second disk in order to hold the logs.", "purpose", "in order to hold"),
        ("If the pump stops, the tank overflows.", "contingency", "If the pump stops,"),
        ("The mayor said that the bridge was safe.", "attribution", "The mayor said"),
    ],
)
def test_plain_relations(text, relation, satellite):
    document = read(text).document
    [link] = attachments(document.rhetoric)
    assert (link.nuclearity, coarse(link.relation)) == ("satellite", relation)
    assert document[link.unit].startswith(satellite)
    assert (link.confidence is not None) == (relation in rhetoric.EXPLAINING)


@pytest.mark.parametrize("text", ["Done", "# A\n\n# B", "!\n\n?\n\n...", "a | b\n-|-\n1 | 2"])
def test_scraps_give_one_tree(text):
    assert_is_one_tree(read(text).document)


@pytest.mark.parametrize("longest", [250, 6, 1])
def test_sections_and_sentences_are_nodes(longest, monkeypatch):
    monkeypatch.setattr(rhetoric, "LONGEST_STRETCH", longest)
    reading = read(REPORT)
    document = reading.document
    assert_is_one_tree(document)
    spans = [each.span for each in branchings(document.rhetoric)] + document.units
    texts = {document[span] for span in spans}
    assert document.text[document.text.index("Monday") :].partition("\n\nTuesday")[0] in texts
    assert {f"Noon\n\n{PROSE}", "The pump stopped because a fuse had blown."} <= texts


def test_a_long_text_is_one_tree_and_always_the_same():
    reading = read(" ".join([PROSE] * 70))
    document = reading.document
    assert len(document.units) > rhetoric.LONGEST_STRETCH
    assert_is_one_tree(document)
    first = document.rhetoric
    rhetoric.mark_rhetoric(reading)
    assert document.rhetoric == first


def test_the_ontology_defines_the_parsers_relations():
    ontology = rdflib.Graph().parse(data=ontology_turtle(), format="turtle")
    side = rdflib.URIRef(expand("propter:explainingSide"))
    for _, relation in LABELS:
        node = rdflib.URIRef(expand("sense:RST." + relation))
        assert (node, rdflib.SKOS.definition, None) in ontology
        assert ((node, side, None) in ontology) == (coarse(relation) in rhetoric.EXPLAINING)


def test_a_fitted_parser_gives_back_the_tree_that_it_was_taught(tmp_path):
    pytest.importorskip("torch")
    from propter.neural.training.rhetoric import GoldTree, fit_to

    shutil.copytree(shared_runtime().folder, tmp_path, dirs_exist_ok=True)
    reading = read(PROSE)
    taught = [  # no parser would say this unless it were taught to
        node._replace(relation="topic-question", confidence=None)
        if node.nuclearity == "satellite"
        else node
        for node in reading.document.rhetoric
    ]
    reading.document.rhetoric = taught
    fit_to([GoldTree.of(reading)], tmp_path, count=2, epochs=25)
    assert read(PROSE, Runtime(tmp_path)).document.rhetoric == taught
