from hypothesis import given, settings

from propter.kb.base import Graphs
from propter.kb.triples import document_triples
from propter.text.rhetoric import attachments, branchings, central_units, tree_of

from .trees import FERRY, document_of, forests

FAR_CAUSES = """SELECT * {
    ?unit propter:satelliteOf/nif:anchorOf ?effect ; nif:anchorOf ?cause ;
        propter:rhetoricalRelation ?relation ; propter:attachmentConfidence ?confidence .
    ?relation propter:explainingSide "satellite" ; skos:relatedMatch rst:NonVolitionalCause }"""


def stored(path, *documents):
    graphs = Graphs(path)
    with graphs.writing() as writer:
        for document in documents:
            writer.put(document)
    return graphs


@settings(max_examples=150, derandomize=True, deadline=None)
@given(forests)
def test_any_tree_comes_back_from_its_dependencies(shapes):
    document = document_of(*shapes)
    tree = document.rhetoric
    assert tree_of(central_units(tree), attachments(tree)) == tree
    splits = [each.split for each in branchings(tree)]
    assert len(set(splits)) == len(splits) == len(document.units) - len(shapes)


def test_any_tree_comes_back_from_the_store(tmp_path):
    documents = []

    @settings(max_examples=25, derandomize=True, deadline=None)
    @given(forests)
    def draw(shapes):
        documents.append(document_of(*shapes, name=f"{len(documents)}.txt"))

    draw()
    graphs = stored(tmp_path, *documents)
    for document in documents:
        assert graphs.document(document.name).rhetoric == document.rhetoric


def test_a_query_finds_the_nuclear_unit_of_either_side(tmp_path):
    graphs = stored(tmp_path, document_of(FERRY))
    [row] = graphs.select(FAR_CAUSES)
    assert row["effect"] == "that the ferry was cancelled."
    assert (row["cause"], row["confidence"]) == ("a storm tore the ramp.", 0.5)
    assert not graphs.check(consistency=False).problems


def test_the_parsers_trees_are_small(notes):
    documents = [notes.document(record.name) for record in notes.docs()]
    whole = sum(len(document_triples(each, notes.base)) for each in documents)
    for document in documents:
        assert document.rhetoric
        document.rhetoric = []
    rest = sum(len(document_triples(each, notes.base)) for each in documents)
    assert whole - rest <= 0.45 * sum(record.words for record in notes.docs())
