from pathlib import Path

import pytest

LINES = Path(__file__).with_name("contradictions.txt").read_text("utf-8").splitlines()[1:]
CASES = [line.replace("\\n", "\n").split(" | ") for line in LINES]


@pytest.fixture(scope="module")
def found(stored):
    """The kinds of contradiction that are found in each case."""
    texts = {
        f"{case}-{part}": text
        for case, (_, *parts) in enumerate(CASES)
        for part, text in enumerate(parts)
    }
    knowledge_base = stored(texts)
    return [
        {each.kind for each in knowledge_base.contradictions(doc=names)}
        for case in range(len(CASES))
        for names in [[name for name in texts if name.startswith(f"{case}-")]]
    ]


def test_what_only_tempts_is_passed_over(found):
    assert [case for case, kinds in zip(CASES, found, strict=True) if kinds - {case[0]}] == []


@pytest.mark.parametrize("kind", ["denied", "ruled-out", "circular", "order"])
def test_most_of_what_is_planted_is_found(found, kind):
    planted = [kind in kinds for case, kinds in zip(CASES, found, strict=True) if case[0] == kind]
    print(f"{kind}: {sum(planted)} of {len(planted)}")
    assert sum(planted) >= len(planted) * (0.75 if kind == "denied" else 0.5)


def test_both_sides_are_quoted(incidents):
    (contradiction,) = incidents.contradictions()
    asserted, denied = contradiction.statements
    assert (asserted.stance, denied.stance) == ("asserted", "denied")
    assert (asserted.quote.text, denied.quote.text) == ("the pager rang", "the pager never rang")
    assert incidents.contradictions(where={"team": "platform"}) == []
