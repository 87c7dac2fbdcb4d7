"""Questions, from file to answer, with the shipped weights."""

import shutil

import pytest

import propter
from propter.errors import PropterError

TEXTS = {
    "bakery": "The bakery closed early on Friday because the oven broke down. It is a small shop.",
    "match": "The match was postponed. Heavy rain had flooded the pitch.",
    "alarm": "The smoke alarm did not sound because its battery was flat. Nobody was hurt.",
    "outage": "An expired certificate caused the outage. We renewed it at noon.",
    "gate": "The council built a fence to keep deer out of the orchard.",
    "library": "The library opened a new reading room in May. The room has forty seats.",
    "parade": "The parade went ahead although it was raining.",
    "server": "The server crash was not caused by the update. The server was bought in 2019.",
    "mill": (
        "The mill stopped because the belt snapped. The belt snapped because a bearing had seized."
    ),
    "nurse": "Maria Lopez works at the clinic. She resigned because she had found a better job.",
    "north": "The concert was cancelled because the singer was ill.",
    "south": "The concert was cancelled because the hall lost power.",
}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts")
    for name, text in TEXTS.items():
        (folder / f"{name}.txt").write_text(text)
    knowledge_base = propter.open(tmp_path_factory.mktemp("store"))
    assert not knowledge_base.ingest(folder).problems
    return knowledge_base


@pytest.mark.parametrize(
    ("question", "cause", "kind"),
    [
        ("Why did the bakery close early?", "the oven broke down", "explicit"),
        ("How come the bakery shut early on Friday?", "the oven broke down", "explicit"),
        ("reason for the early closure of the bakery", "the oven broke down", "explicit"),
        ("Why was the match postponed?", "Heavy rain had flooded the pitch", "implicit"),
        ("Why didn't the smoke alarm go off?", "its battery was flat", "explicit"),
        ("What caused the outage?", "An expired certificate", "explicit"),
        ("Why was a fence built?", "keep deer out of the orchard", "explicit"),
        ("WHY DID THE MILL STOP", "the belt snapped", "explicit"),
    ],
)
def test_a_question_finds_its_document_and_cause(store, question, cause, kind):
    best = store.why(question).answers[0]
    assert 0 < best.confidence < 1
    assert (best.cause.text.removeprefix("to "), best.kind) == (cause, kind)
    assert (
        TEXTS[best.document.removesuffix(".txt")][best.cause.start : best.cause.end]
        == best.cause.text
    )


@pytest.mark.parametrize(
    ("question", "doc", "status"),
    [
        ("Why did the library open a new reading room?", "library", "no-cause-stated"),
        ("Why did the parade go ahead?", "parade", "no-cause-stated"),
        ("Why did the server crash?", "server", "no-cause-stated"),
        ("Why did the volcano erupt?", None, "no-such-event"),
        ("Why was the match postponed?", "bakery", "no-such-event"),
        ("Why did the smoke alarm sound?", "alarm", "no-such-event"),
    ],
)
def test_no_cause_is_made_up(store, question, doc, status):
    reply = store.why(question, doc)
    assert (reply.status, reply.answers) == (status, [])


def test_the_answer_is_a_link_in_the_graph(store):
    best = store.why("Why was the match postponed?").answers[0]
    rows = store.query(f"SELECT ?text {{ <{best.link}> propter:cause/nif:anchorOf ?text }}")
    assert [row["text"] for row in rows] == [best.cause.text]


def test_depth_follows_the_chain_with_falling_confidence(store):
    assert store.why("Why did the mill stop?").answers[0].because == []
    best = store.why("Why did the mill stop?", depth=5).answers[0]
    assert best.because[0].cause.text == "a bearing had seized"
    assert best.because[0].confidence < best.confidence


def test_effects_go_the_other_way(store):
    assert (
        store.effects("the oven broke down").answers[0].effect.text.startswith("The bakery closed")
    )


def test_a_pronoun_is_matched_by_name_and_explained(store):
    best = store.why("Why did Maria Lopez resign?").answers[0]
    assert best.cause.text == "she had found a better job"
    assert [(each.pronoun.text, each.means.text) for each in best.referents] == [
        ("she", "Maria Lopez")
    ]


def test_each_document_that_fits_answers(store):
    answers = store.why("Why was the concert cancelled?").answers
    assert {(each.document, each.cause.text) for each in answers} == {
        ("north.txt", "the singer was ill"),
        ("south.txt", "the hall lost power"),
    }


def test_a_lost_index_is_rebuilt_from_the_graph(store, tmp_path):
    question = "Why did Maria Lopez resign?"
    copy = propter.open(shutil.copytree(store.path, tmp_path / "copy"))
    before = copy.why(question)
    shutil.rmtree(copy.path / "index")
    assert copy.why(question) == before
    assert before.answers


def test_a_cause_is_found_at_the_end_of_a_long_document(tmp_path):
    filler = "".join(f"Stall {number} sells apples, honey and bread.\n\n" for number in range(700))
    (tmp_path / "market.txt").write_text(filler + "The tent collapsed because a pole broke.")
    with propter.temporary() as store:
        store.ingest(tmp_path)
        best = store.why("Why did the tent collapse?", "market").answers[0]
    assert (best.cause.text, best.cause.line) == ("a pole broke", 1401)


@pytest.mark.parametrize("question", ["", " ?! ", "why " * 500])
def test_a_question_that_is_none_is_refused(store, question):
    with pytest.raises(PropterError, match="The question has"):
        store.why(question)


@pytest.mark.parametrize("question", ['why "OR" NEAR(x) *?', "why } ; DROP ALL #", "_ 为什么 \\"])
def test_a_question_stays_text(store, question):
    assert store.why(question).question == question
