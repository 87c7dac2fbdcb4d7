"""Coreference and centering with the shipped weights."""

import pytest

from propter.corpora.coreference import paragraph
from propter.neural.analysis import analyse
from propter.neural.runtime import shared_runtime
from propter.reasoners.centering import mark_centering, mark_chains
from propter.text.document import Document


def read(text: str) -> Document:
    document = paragraph("sample", text)
    analyse(document, shared_runtime())
    mark_centering(document)
    mark_chains(document)
    return document


def chain(document: Document, context: str) -> list[str]:
    """The heads in the chain of the word that these words begin with."""
    start = document.text.index(context)
    return next(
        [document[each.head] for each in entity.mentions]
        for entity in document.entities
        if any(each.head.start == start for each in entity.mentions)
    )


def test_pronouns_find_their_entities():
    document = read("Maria Lopez bought a truck. She drove it to the farm with her brother.")
    assert chain(document, "She") == ["Maria", "She", "her"]
    assert chain(document, "it to") == ["truck", "it"]


def test_an_object_pronoun_is_not_its_own_subject():
    document = read("Susan hired Peter last spring. Peter admires her.")
    assert "Peter" not in chain(document, "her.")


def test_i_is_whoever_is_quoted():
    document = read(
        'I visited the mill on Friday. "I closed the valve," said Anna Berg. '
        'Later, Tom Reed said, "I heard the alarm." I wrote both answers down.'
    )
    assert chain(document, "I closed") == ["I", "Anna"]
    assert chain(document, "I heard") == ["Tom", "I"]
    assert chain(document, "I visited") == chain(document, "I wrote") == ["I", "I"]


def test_i_is_whoever_has_the_turn():
    document = read(
        "Anna: I restarted the server. Tom: I was asleep then. Anna: I sent a message at noon."
    )
    assert chain(document, "I restarted") == ["Anna", "I", "Anna", "I"]
    assert chain(document, "I was") == ["Tom", "I"]


def test_a_verb_joins_its_nominalisation():
    document = read("The build failed on Monday. The failure surprised us. It delayed the release.")
    assert chain(document, "failure")[:2] == ["failed", "failure"]


def test_events_with_other_participants_stay_apart():
    document = read("The ferry arrived at noon. The arrival of the train was late.")
    assert "arrived" not in chain(document, "arrival")


def test_continue_retain_shift():
    document = read(
        "Susan runs a bakery. She works very hard. She hired a young man last spring. "
        "The man admires her. He learns quickly."
    )
    assert [each.transition for each in document.centering] == [
        "null",
        "establishment",
        "continue",
        "retain",
        "smooth-shift",
    ]


@pytest.mark.parametrize(("text", "sentences"), [("", 0), ("Hello!", 1), ("Susan sleeps.", 1)])
def test_texts_with_little_in_them(text: str, sentences: int):
    document = read(text)
    assert [each.transition for each in document.centering] == ["null"] * sentences
    assert len(document.entities) == ("Susan" in text)
