import pytest

from propter.corpora.rst import read_rs3
from propter.errors import PropterError
from propter.evaluation.rhetoric import tree_facts
from propter.evaluation.sentences import compare
from propter.text.rhetoric import attachments, branchings, central_units, tree_of

HEADER = """<rst><header><relations><rel name="cause" type="rst"/><rel name="list" type="multinuc"/>
</relations></header><body>
"""
BODY = """<segment id="1">Harbour news</segment>
<segment id="2" parent="8" relname="list">

Ferries   stopped,</segment>
<segment id="3" parent="8" relname="list">shops shut</segment>
<segment id="4" parent="8" relname="list">&amp; schools closed</segment>
<segment id="5" parent="8" relname="cause">as a storm hit.</segment>
<group id="8" type="multinuc" parent="9" relname="span"/>
<group id="9" type="span"/>
<group id="10" type="span"/>
"""


@pytest.fixture
def read(tmp_path):
    def read(body=BODY, prologue=""):
        path = tmp_path / "storm.rs3"
        path.write_text(f"{prologue}{HEADER}{body}</body></rst>", "utf-8")
        return read_rs3(path)

    return read


def test_text_units_and_tree(read):
    document = read()
    closures = "Ferries stopped, shops shut & schools closed"
    assert document.text == f"Harbour news\n\n{closures} as a storm hit."
    assert (len(document.units), len(document.blocks)) == (5, 2)
    assert [(document[node.span], *node[1:3]) for node in document.rhetoric] == [
        ("Harbour news", "root", "span"),
        (f"{closures} as a storm hit.", "root", "span"),
        (closures, "nucleus", "span"),
        ("Ferries stopped,", "nucleus", "list"),
        ("shops shut", "nucleus", "list"),
        ("& schools closed", "nucleus", "list"),
        ("as a storm hit.", "satellite", "cause"),
    ]


def test_nuclei_branch_to_the_right(read):
    document = read()
    assert [(document[each.span], each.pattern) for each in branchings(document.rhetoric)] == [
        ("Ferries stopped, shops shut & schools closed", "NN"),
        ("shops shut & schools closed", "NN"),
        ("Ferries stopped, shops shut & schools closed as a storm hit.", "NS"),
    ]


def test_parseval_counts_each_inner_node_once(read):
    other = read(BODY.replace('"cause"', '"result"'))
    scores = compare([(tree_facts(other.rhetoric), tree_facts(read().rhetoric))])
    assert scores["Span"] == scores["Nuclearity"] == 100
    assert scores["Relation"] == scores["Full"] == pytest.approx(200 / 3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("shops shut<", "shops & shut<", "line 7: not well-formed XML"),
        ("shops shut", " ", "line 7: the segment is empty"),
        ('id="3"', 'id="2"', "line 7: the id '2' is taken"),
        ('id="3" parent="8"', 'id="3" parent="77"', "line 7: no segment or group has"),
        ('id="3" parent="8"', 'id="3" parent="2"', "line 7: 'list' is multinuclear"),
        ('id="3" parent="8" relname="list"', 'id="3" parent="8"', "line 7: it has a parent but"),
        ('id="3" parent="8" relname="list"', 'id="3"', "line 10: .* branches cross"),
        ('id="9" type="span"', 'id="9" parent="8" relname="cause"', r"line \d+: .* circle"),
        ('parent="8" relname="cause"', 'parent="10" relname="cause"', "line 12: .* no nucleus"),
        (BODY, "", "line 1: there is no <segment>"),
    ],
)
def test_a_fault_is_named_with_its_line(read, old, new, message):
    with pytest.raises(PropterError, match=message):
        read(BODY.replace(old, new))


def test_an_external_entity_is_not_read(read, tmp_path):
    (tmp_path / "other.txt").write_text("kept apart")
    prologue = f'<!DOCTYPE rst [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(PropterError, match=r"line 7: .*Entity 'other' not defined"):
        read(BODY.replace("shops shut", "&other;"), prologue)


def test_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(PropterError, match=r"absent\.rs3"):
        read_rs3(tmp_path / "absent.rs3")


def test_a_very_deep_tree(read):
    chain = (f'<segment id="{n + 1}" parent="{n}" relname="cause">x</segment>' for n in range(3000))
    tree = read('<segment id="0">x</segment>' + "".join(chain)).rhetoric
    assert len(tree) == 6001
    assert tree_of(central_units(tree), attachments(tree)) == tree
