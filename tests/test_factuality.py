"""Each word is written `lemma/head/relation[/form]`, with heads counted from 1."""

import pytest

from propter.reasoners.factuality import mark_factuality
from propter.text.document import Document, Event, Span, Word

FORMS = {
    "": "_",
    "past": "Mood=Ind|Tense=Past|VerbForm=Fin",
    "now": "Mood=Ind|Tense=Pres|VerbForm=Fin",
    "modal": "VerbForm=Fin",
    "order": "Mood=Imp|VerbForm=Fin",
    "the": "Definite=Def|PronType=Art",
}


def statuses(parse):
    """By lemma: the modality, after `not` where the polarity is negative."""
    document = Document("note", "")
    for index, written in enumerate(parse.split()):
        lemma, head, relation, form = [*written.split("/"), ""][:4]
        span = Span(index, index + 1)
        document.words.append(Word(span, lemma, "", FORMS[form], int(head) - 1, relation))
        document.events.append(Event(span, lemma))
    mark_factuality(document)
    assert document.sources["factuality"] == "rule:factuality"
    return {
        event.lemma: ("not " if event.polarity == "negative" else "") + event.modality
        for event in document.events
    }


IT_FAILED = "it/2/nsubj {}/0/root/past to/4/mark start/2/xcomp"
THEY_SAID = "they/2/nsubj {}/0/root/past it/4/nsubj leak/2/ccomp/past"
IT_COULD = "it/3/nsubj {}/3/aux/modal start/0/root"
IT_COULD_NOT = "it/4/nsubj {}/4/aux/modal not/4/advmod start/0/root"
IT_COULD_HAVE = "it/4/nsubj {}/4/aux/modal have/4/aux start/0/root"


@pytest.mark.parametrize(
    ("frame", "word", "expected"),
    [
        (IT_FAILED, "fail", "not actual"),
        (IT_FAILED, "refuse", "not actual"),
        (IT_FAILED, "unable", "not actual"),
        (IT_FAILED, "manage", "actual"),
        (IT_FAILED, "have", "actual"),
        (IT_FAILED, "try", "intended"),
        (IT_FAILED, "need", "required"),
        (IT_FAILED, "seem", "possible"),
        (THEY_SAID, "say", "actual"),
        (THEY_SAID, "deny", "not actual"),
        (THEY_SAID, "suspect", "possible"),
        (IT_COULD, "might", "possible"),
        (IT_COULD, "will", "future"),
        (IT_COULD, "must", "required"),
        (IT_COULD_NOT, "could", "not actual"),
        (IT_COULD_NOT, "would", "not actual"),
        (IT_COULD_NOT, "may", "not possible"),
        (IT_COULD_HAVE, "would", "conditional"),
        (IT_COULD_HAVE, "must", "possible"),
    ],
)
def test_governors_and_modals(frame, word, expected):
    found = statuses(frame.format(word))
    assert found.get("start", found.get("leak")) == expected


CASES = [
    ("it/3/nsubj never/3/advmod ring/0/root/past", {"ring": "not actual"}),
    ("no/2/det alarm/3/nsubj ring/0/root/past", {"ring": "not actual", "alarm": "not actual"}),
    ("nobody/2/nsubj come/0/root/past", {"come": "not actual"}),
    ("it/4/nsubj no/3/advmod longer/4/advmod run/0/root/now", {"run": "not actual"}),
    ("it/4/nsubj not/4/advmod only/4/advmod leak/0/root/past", {"leak": "actual"}),
    ("go/0/root/past without/3/mark pay/1/advcl", {"go": "actual", "pay": "not actual"}),
    ("go/0/root/past instead/4/mark of/2/fixed pay/1/advcl", {"pay": "not actual"}),
    (
        "neither/2/cc:preconj ring/0/root/past nor/4/cc flash/2/conj/past",
        {"ring": "not actual", "flash": "not actual"},
    ),
    ("do/3/aux/past not/3/advmod ring/0/root or/5/cc flash/3/conj", {"flash": "not actual"}),
    ("do/3/aux/past not/3/advmod ring/0/root but/5/cc flash/3/conj/past", {"flash": "actual"}),
    ("may/2/aux/modal crack/0/root and/4/cc leak/2/conj", {"leak": "possible"}),
    ("do/3/aux/past not/3/advmod fail/0/root to/5/mark ring/3/xcomp", {"ring": "actual"}),
    ("do/3/aux/past not/3/advmod manage/0/root to/5/mark ring/3/xcomp", {"ring": "not actual"}),
    ("do/3/aux/past not/3/advmod know/0/root leak/3/ccomp/past", {"leak": "actual"}),
    ("keep/0/root/past it/1/obj from/4/mark sail/1/advcl", {"sail": "not actual"}),
    ("prevent/0/root/past a/3/det fire/1/obj", {"prevent": "actual", "fire": "not actual"}),
    ("do/3/aux/past not/3/advmod prevent/0/root fire/3/obj", {"fire": "actual"}),
    ("rule/0/root/past out/1/compound:prt icing/1/obj", {"icing": "not actual"}),
    ("not/2/advmod rule/0/root out/2/compound:prt icing/2/obj", {"icing": "possible"}),
    ("be/0/root/past no/3/det evidence/1/nsubj leak/3/acl/past", {"leak": "not actual"}),
    ("not/2/advmod find/0/root any/4/det failure/2/obj", {"failure": "not actual"}),
    ("may/2/aux/modal cause/0/root a/4/det fire/2/obj", {"fire": "possible"}),
    ("may/2/aux/modal explain/0/root the/4/det/the fire/2/obj", {"fire": "actual"}),
    ("too/2/advmod weak/0/root to/4/mark hold/2/advcl", {"hold": "not actual"}),
    (
        "if/2/mark rain/4/advcl/now will/4/aux/modal flood/0/root",
        {"rain": "conditional", "flood": "conditional"},
    ),
    ("have/3/aux/past we/3/nsubj know/4/advcl stop/0/root", {"know": "conditional"}),
    ("not/2/advmod sail/0/root because/4/mark rain/2/advcl/past", {"rain": "actual"}),
    ("stop/0/root/past to/3/mark refuel/1/advcl", {"stop": "actual", "refuel": "intended"}),
    ("perhaps/2/advmod leak/0/root/past", {"leak": "possible"}),
    ("check/0/root/past whether/3/mark leak/1/ccomp/past", {"leak": "possible"}),
    ("do/3/aux/past it/3/nsubj leak/0/root ?/3/punct", {"leak": "asked"}),
    ("stop/0/root/order and/3/cc wait/1/conj", {"stop": "required", "wait": "required"}),
]


@pytest.mark.parametrize(("parse", "expected"), CASES)
def test_constructions(parse, expected):
    found = statuses(parse)
    assert {lemma: found[lemma] for lemma in expected} == expected


def test_a_very_deep_tree():
    chain = " ".join(f"start/{index + 2}/xcomp" for index in range(5000))
    assert statuses(f"{chain} want/0/root/past")["start"] == "intended"
