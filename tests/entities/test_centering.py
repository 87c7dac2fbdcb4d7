"""Centers, transitions and cross-argument labels, from given annotations."""

import pytest

from propter.errors import PropterError
from propter.reasoners.centering import mark_centering, mark_chains
from propter.text.document import Argument, DiscourseRelation, Document, Event

from .samples import parsed


def moves(document: Document) -> list[tuple[str, str]]:
    return [
        (document[each.backward.span] if each.backward else "", each.transition)
        for each in document.centering
    ]


def test_every_transition():
    document = parsed(
        "Nora/nsubj/n *sails",
        "She/nsubj/n *trains daily",
        "She/nsubj/n *hired Paul/obj/p",
        "He/nsubj/p *admires her/obj/n",
        "He/nsubj/p *bought a boat/obj/b",
        "A storm/nsubj/s *sank it/obj/b",
        "Winter/nsubj/w *came",
        "*Alas",
    )
    mark_centering(document)
    assert moves(document) == [
        ("", "null"),
        ("She", "establishment"),
        ("She", "continue"),
        ("her", "retain"),
        ("He", "smooth-shift"),
        ("it", "rough-shift"),
        ("", "zero"),
        ("", "null"),
    ]
    assert document.sources == {"centering": "rules:centering-textbook"}


def test_centers_rank_by_role_with_one_mention_an_entity():
    document = parsed("At dawn/obl/d her/nmod:poss/n crew/obj/c Nora/nsubj:pass/n *woke")
    mark_centering(document)
    assert [document[each.span] for each in document.centering[0].forward] == [
        "Nora",
        "crew",
        "dawn",
    ]


def test_gum_ranks_what_is_given_first_and_lets_the_current_sentence_decide():
    document = parsed(
        "Nora/nsubj/n *hired Paul/obj/p",
        "He/nsubj/p *admires her/obj/n",
        "A storm/nsubj/s *soaked him/obj/p",
    )
    mark_centering(document, "gum")
    assert moves(document) == [("", "establishment"), ("He", "establishment"), ("him", "continue")]
    mark_centering(document)
    assert moves(document) == [("", "null"), ("her", "establishment"), ("him", "rough-shift")]


def test_an_unknown_scheme():
    with pytest.raises(PropterError, match="textbook or gum"):
        mark_centering(Document("", ""), "other")


@pytest.mark.parametrize(
    ("second", "label"),
    [
        ("She/ARG0/n *bought a boat/ARG1/b", "06XXX"),
        ("He/ARG0/p *admires her/ARG1/n", "10XXX"),
        ("Ida/ARG0/i *gave him/ARG2/p keys/ARG1/k today/ARGM-TMP/t", "561XX"),
        ("*Alas", None),
    ],
)
def test_chain_labels(second: str, label: str | None):
    document = parsed("Nora/ARG0/n *hired Paul/ARG1/p", second)
    for number, verb in enumerate(document.words):
        fillers = [word for word in document.words if word.head == number]
        arguments = [Argument(word.relation, word.span, word.span) for word in fillers]
        if arguments:
            document.events.append(Event(verb.span, verb.lemma, "do.01", arguments))
    document.relations = [DiscourseRelation("implicit", "EntRel", *document.sentences)]
    mark_chains(document)
    assert document.relations[0].chains == label
