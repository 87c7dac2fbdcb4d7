"""With the shipped weights."""

import pytest

from propter.neural.runtime import shared_runtime
from propter.pipeline import annotate
from propter.settings import METHODS, Settings
from propter.text.document import Document
from propter.text.plain import read_plain

SALE = "The farmer sold the tractor in May. Nobody in the village expected the sale."


def annotated(text: str, method: str = "learnt") -> Document:
    document = read_plain("text", text)
    annotate(document, shared_runtime(), Settings(method))
    return document


def fillers(document: Document, predicate: str) -> dict[str, str]:
    event = next(each for each in document.events if document[each.head] == predicate)
    return {each.role: document[each.filler.span] for each in event.missing if each.filler}


@pytest.mark.parametrize("method", ["learnt", "impar", "implications"])
def test_a_noun_takes_the_arguments_of_its_verb(method):
    assert fillers(annotated(SALE, method), "sale")["ARG1"] == "the tractor"


@pytest.mark.parametrize("method", METHODS)
def test_missing_roles_are_well_formed(method, repository):
    text = (repository / "notes" / "harbour.md").read_text("utf-8")
    document = annotated(f"{text}\n\n{SALE}", method)
    assert method in document.sources["implicit"]
    assert any(event.missing for event in document.events)
    for event in document.events:
        roles = [each.role for each in event.missing]
        assert len(set(roles)) == len(roles)
        assert not set(roles) & {argument.role for argument in event.arguments}
        for each in event.missing:
            if each.filler:
                assert each.method == method and 0 < each.confidence <= 1
                assert each.filler.span.contains(each.filler.head)
                assert not each.filler.span.contains(event.head)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("text", ["", "...", "Stop!", "Approved.", "The vote was postponed."])
def test_the_barest_texts_give_a_result(text, method):
    assert {"entities", "centering", "implicit"} <= set(annotated(text, method).sources)
