"""The shipped weights on plain sentences."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from propter.neural.layers.syntax import LONGEST_SENTENCE
from propter.neural.runtime import shared_runtime
from propter.pipeline import annotate
from propter.text.plain import read_plain


def read(text):
    document = read_plain("sample", text)
    annotate(document, shared_runtime())
    return document


def test_syntax():
    document = read("The children cancelled their trip.")
    assert [(word.lemma, word.upos, word.head, word.relation) for word in document.words] == [
        ("the", "DET", 1, "det"),
        ("child", "NOUN", 2, "nsubj"),
        ("cancel", "VERB", -1, "root"),
        ("their", "PRON", 4, "nmod:poss"),
        ("trip", "NOUN", 2, "obj"),
        (".", "PUNCT", 2, "punct"),
    ]
    assert "Tense=Past" in document.words[2].features


def test_a_hard_wrap_ends_no_sentence_but_a_heading_does():
    document = read(
        "Summary\n\nDr. Lee said that the old pump in the cellar had\nfailed. We bought a new one."
    )
    assert [document[span] for span in document.sentences] == [
        "Summary",
        "Dr. Lee said that the old pump in the cellar had\nfailed.",
        "We bought a new one.",
    ]


def test_roles_of_verbs_and_nouns():
    document = read(
        "The council gave the school a grant on Monday. Parents praised the mayor's decision."
    )
    roles = {
        event.roleset: {each.role: document[each.span] for each in event.arguments}
        for event in document.events
    }
    assert roles["give.01"] == {
        "ARG0": "The council",
        "ARG2": "the school",
        "ARG1": "a grant",
        "ARGM-TMP": "on Monday",
    }
    assert roles["decide.01"]["ARG0"].removesuffix("'s") == "the mayor"


def test_units_and_an_explicit_relation():
    document = read("We stayed at home because it was raining.")
    assert [document[unit] for unit in document.units] == [
        "We stayed at home",
        "because it was raining.",
    ]
    [relation] = document.relations
    assert (relation.kind, relation.sense) == ("explicit", "Contingency.Cause.Reason")
    assert document[relation.connective] == "because"
    assert document[relation.first] == "We stayed at home"
    assert document[relation.second].startswith("it was raining")


@pytest.mark.parametrize(
    ("text", "connectives"),
    [
        ("Since the shop was closed, we went home.", ["Since"]),
        ("She has worked as a nurse since 2019.", []),
        ("The soup was so hot.", []),
        ("He read a book while she cooked dinner.", ["while"]),
    ],
)
def test_connective_or_not(text, connectives):
    document = read(text)
    assert [
        document[each.connective] for each in document.relations if each.connective
    ] == connectives


def test_a_sentence_of_ten_thousand_words_is_read_whole():
    document = read("the pump failed and " * 2500)
    assert len(document.words) == 10_000
    assert max(len(document[span].split()) for span in document.sentences) <= LONGEST_SENTENCE
    assert document.events[-1].head.start > len(document.text) - 50


def test_the_same_text_gives_the_same_layers():
    text = "The kiln overheated, so the pots cracked. " * 60
    assert read(text) == read(text)


PIECES = [
    "The",
    "pump",
    "failed",
    "because",
    "it",
    "leaked",
    ".",
    ",",
    "\n\n",
    '"',
    "😀",
    "so",
    "7",
]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_text_gives_spans_that_lie_in_sentences(pieces):
    document = read(" ".join(pieces))
    spans = [word.span for word in document.words] + document.units
    spans += [argument.span for event in document.events for argument in event.arguments]
    spans += [end for link in document.causes for end in (link.cause, link.effect)]
    for span in spans:
        assert span.start < span.end
        assert any(sentence.contains(span) for sentence in document.sentences)
    heads = {event.head for event in document.events}
    for link in document.causes:
        assert {link.cause_head, link.effect_head} <= heads
        assert link.cause.contains(link.cause_head) and not link.cause.contains(link.effect_head)
