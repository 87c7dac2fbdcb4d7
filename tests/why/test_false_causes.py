"""A cause that the text denies, supposes or concedes is never an answer."""

import csv
import io

import pytest
from click.testing import CliRunner

import propter
from propter.cli import cli
from propter.reasoners.aliases import rewordings
from propter.reasoners.rulings import ruled_out
from propter.text.document import Document, Span

TEXTS = {
    "guess": "The roof collapsed in the night. The collapse may have been caused by heavy snow.",
    "perhaps": "The cheese spoiled, possibly because the cellar was too warm.",
    "cleared": (
        "The lift stopped because a fuse had blown, the porter said. The fuse was later ruled out."
    ),
    "untrue": "It is not true that the coach resigned because the team lost.",
    "likely": "The hedge died, probably because the soil was too dry.",
    "claim": "The union said that the depot closed because managers had lost a contract.",
    "according": "According to the driver, the bus skidded because the road was icy.",
    "pronoun": "Omar Reyes runs the farm. He said that the crop failed because the well dried up.",
    "own": "We believe that the job failed because the disk was full.",
    "despite": "The picnic was a success in spite of the wasps.",
    "then": "The porter locked the office, then the lights went out.",
    "since": "Attendance has dropped since 2016, when the choir moved to Mill Lane.",
    "averted": "The crew kept the barge from drifting in the gale by dropping anchor.",
    "almost": "The boat almost sank because a wave broke over the stern.",
    "swap": "The tenant sued the landlord because the boiler was broken.",
    "twins": (
        "The east gate was locked because its hinge had cracked. "
        "The west gate was locked because a guard was missing."
    ),
}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts")
    for name, text in TEXTS.items():
        year = 2020 if name == "claim" else 2023
        (folder / f"{name}.md").write_text(f"---\ndate: {year}-05-01\nteam: {name}\n---\n{text}")
    knowledge_base = propter.open(tmp_path_factory.mktemp("store"))
    assert not knowledge_base.ingest(folder).problems
    return knowledge_base


@pytest.mark.parametrize(
    ("doc", "question"),
    [
        ("guess", "Why did the roof collapse?"),
        ("perhaps", "Why did the cheese spoil?"),
        ("cleared", "Why did the lift stop?"),
        ("untrue", "Why did the coach resign?"),
        ("despite", "Why was the picnic a success?"),
        ("then", "Why did the lights go out?"),
        ("since", "Why has attendance dropped?"),
        ("averted", "Why did the barge drift?"),
        ("almost", "Why did the boat sink?"),
        ("swap", "Why did the landlord sue the tenant?"),
    ],
)
def test_no_answer(store, doc, question):
    assert store.why(question, doc).answers == []


@pytest.mark.parametrize(
    ("doc", "question", "cause"),
    [
        ("almost", "Why did the boat almost sink?", "a wave broke over the stern"),
        ("swap", "Why did the tenant sue the landlord?", "the boiler was broken"),
        ("swap", "Why was the landlord sued by the tenant?", "the boiler was broken"),
        ("twins", "Why was the east gate locked?", "its hinge had cracked"),
        ("twins", "Why was the west gate locked?", "a guard was missing"),
        ("perhaps", "Why might the cheese have spoiled?", "the cellar was too warm"),
    ],
)
def test_the_question_that_fits_is_answered(store, doc, question, cause):
    assert [each.cause.text for each in store.why(question, doc).answers] == [cause]


def test_a_guess_and_a_cleared_cause_are_shown_apart(store):
    guess = store.why("Why did the cheese spoil?", "perhaps")
    assert guess.status == "no-cause-stated"
    assert [each.cause.text for each in guess.supposed] == ["the cellar was too warm"]
    cleared = store.why("Why did the lift stop?", "cleared")
    assert [each.text for each in cleared.ruled_out] == ["a fuse had blown"]


def test_a_doubted_link_is_no_finding_until_it_is_confirmed(store):
    def stored():
        return [row["cause"] for row in store.query("causal-links", {"document": "perhaps"})]

    link = store.why("Why did the cheese spoil?", "perhaps").supposed[0].id
    assert "the cellar was too warm" not in stored()
    store.confirm(link)
    best = store.why("Why did the cheese spoil?", "perhaps").answers[0]
    assert (best.id, best.judgement) == (link, "confirmed")
    assert "the cellar was too warm" in stored()
    store.withdraw(link)


@pytest.mark.parametrize(
    ("question", "claimant", "stance"),
    [
        ("Why did the depot close?", "The union", "stated"),
        ("Why did the bus skid?", "the driver", "stated"),
        ("Why did the crop fail?", "Omar Reyes", "stated"),
        ("Why did the job fail?", None, "likely"),
        ("Why did the hedge die?", None, "likely"),
    ],
)
def test_an_answer_says_who_claims_it_and_how_firmly(store, question, claimant, stance):
    best = store.why(question).answers[0]
    assert (best.claimed_by and best.claimed_by.text, best.stance) == (claimant, stance)


@pytest.mark.parametrize(
    ("filters", "status"),
    [
        ({"until": "2020"}, "answered"),
        ({"since": "2020-05-01", "where": {"team": "Claim"}}, "answered"),
        ({"since": "2020-05-02"}, "no-such-event"),
        ({"where": {"team": "swap"}}, "no-such-event"),
        ({"doc": ["swap", "claim"]}, "answered"),
    ],
)
def test_filters(store, filters, status):
    assert store.why("Why did the depot close?", **filters).status == status


@pytest.mark.parametrize("filters", [{"since": "May"}, {"until": "2020-13"}, {"where": {"x": "y"}}])
def test_a_filter_that_cannot_hold_is_refused(store, filters):
    with pytest.raises(propter.PropterError, match=r"not a date|No document has the field"):
        store.why("Why did the depot close?", **filters)


def test_the_command_shows_claims_proofs_and_rows(store):
    def printed(*options):
        arguments = ["why", "Why did the depot close?", "--kb", str(store.path), *options]
        return CliRunner().invoke(cli, arguments, catch_exceptions=False).stdout

    assert "According to The union." in printed()
    assert 'cause: "managers had lost a contract"' in printed("--explain")
    (row,) = csv.DictReader(io.StringIO(printed("--format", "csv")))
    assert (row["cause"], row["claimed_by"]) == ("managers had lost a contract", "The union")


@pytest.mark.parametrize(
    ("text", "cleared"),
    [
        ("In the end, the cache turned out to be a red herring.", ["the cache"]),
        ("The inquiry ruled out pilot error, but blamed nobody.", ["pilot error"]),
        ("The fire was not caused by the wiring.", ["the wiring"]),
        ("Alcohol was not a factor in the crash.", ["Alcohol"]),
        ("Police have not ruled out arson.", []),
        ("Arson has not been ruled out.", []),
    ],
)
def test_what_a_sentence_rules_out(text, cleared):
    document = Document("", text, sentences=[Span(0, len(text))])
    assert [document[each.cause] for each in ruled_out(document)] == cleared


def test_an_alias_gives_way_to_each_document_s_own_name():
    aliases = {"big apple": {"a": "New York", "b": "NYC"}, "apple": {"a": "Apple Inc."}}
    question = "Why did the Big Apple flood?"
    assert rewordings(question, aliases, None) == {
        "Why did the New York flood?": ["a"],
        "Why did the NYC flood?": ["b"],
    }
    assert rewordings(question, aliases, ["c"]) == {}
