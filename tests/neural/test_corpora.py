import json

from propter.corpora.explained import read_labels
from propter.corpora.overlap import token_f1
from propter.corpora.question_sets import Case
from propter.corpora.treebank import read_treebank
from propter.evaluation.why import score_answers
from propter.text.document import Span

TREEBANK = """\
# newdoc id = one
# sent_id = 1
1	It	it	PRON	_	_	4	nsubj	_	_	_	ARG1
2-3	didn't	_	_	_	_	_	_	_	_	_	_
2	did	do	AUX	_	_	4	aux	_	_	_	_
3	n't	not	PART	_	_	4	advmod	_	_	_	ARGM-NEG
4	leak	leak	VERB	_	_	0	root	_	SpaceAfter=No	leak.01	V
5	.	.	PUNCT	_	_	4	punct	_	_	_	_

# sent_id = 2
1	Good	good	ADJ	_	_	2	amod	_	_	_
2	news	news	NOUN	_	_	0	root	_	_	_

"""


def test_a_treebank_becomes_running_text(tmp_path):
    (tmp_path / "a.conllu").write_text(TREEBANK)
    [(document, _, _)] = read_treebank(tmp_path / "a.conllu")
    assert [document[span] for span in document.sentences] == ["It didn't leak.", "Good news"]
    assert [word.head for word in document.words] == [3, 3, 3, -1, 3, 6, -1]
    [event] = document.events
    assert [(each.role, document[each.head]) for each in event.arguments] == [
        ("ARG1", "It"),
        ("ARGM-NEG", "n't"),
    ]


def test_labels_move_from_the_markdown_to_its_text_and_survive_a_crop(tmp_path):
    original = "# Notes\n\nThe **pump** stopped as [a fuse](http://x.example) blew.\n\nWe left."
    (tmp_path / "a.md").write_text(original)
    label = {
        "questions": ["Why did the pump stop?"],
        "kind": "explicit",
        "effect": [9, original.index(" as")],
        "causes": [[original.index("a fuse"), original.index(".\n")]],
    }
    record = {"file": "a.md", "range": [0, len(original)], "labels": [label]}
    (tmp_path / "labels.jsonl").write_text(json.dumps(record))
    [example] = read_labels(tmp_path, tmp_path / "labels.jsonl")
    [question], document = example.questions, example.document
    assert document[question.effect] == "The pump stopped"
    assert document[question.causes[0]] == "a fuse blew"
    assert example.crop(document.blocks[1].span).questions == [question]
    assert example.crop(Span(0, 5)).questions == []


def test_token_f1_ignores_case_articles_and_punctuation():
    assert token_f1("The fuse, blew", "a fuse blew!") == 1
    assert token_f1("fuse blew", "fuse was very old today ok") == 0.25


def test_a_declined_question_is_wrong_unless_it_has_no_answer(tmp_path):
    cases = [Case(tmp_path, "?", answers) for answers in (["a fuse blew"], ["rain"], [], [])]
    figures = score_answers(cases, ["the fuse blew", None, None, "rain"])
    assert (figures["right"], figures["declined"]) == (50, 50)
