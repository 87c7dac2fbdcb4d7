import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import propter
from propter.reasoners.findings.grouping import groups
from propter.reasoners.stems import stem


def counts(causes) -> list[tuple[str, int]]:
    words = ("certificate", "disk")
    return [(word, cause.documents) for cause in causes for word in words if word in cause.label]


def test_causes_are_grouped_and_counted(incidents):
    assert counts(incidents.causes()) == [("certificate", 3), ("disk", 2)]
    assert counts(incidents.causes(limit=1)) == [("certificate", 3)]


def test_quotes_are_exact_and_labels_come_from_them(incidents):
    rows = incidents.query("SELECT * { [] propter:name ?name ; nif:isString ?text }")
    texts = {row["name"]: row["text"] for row in rows}
    for cause in incidents.causes():
        assert cause.label in " ".join(cause.instances[0].cause.text.split())
        for each in cause.instances:
            for quote in (each.cause, each.effect):
                assert texts[each.document][quote.start : quote.end] == quote.text


def test_a_topic_keeps_the_causes_of_such_effects(incidents):
    found = incidents.causes("What keeps breaking our deploys?")
    assert sorted(counts(found)) == [("certificate", 1), ("disk", 1)]
    assert incidents.causes("bananas") == []


def test_filters(incidents):
    assert counts(incidents.causes(where={"team": "platform"})) == [("disk", 2), ("certificate", 1)]
    assert counts(incidents.causes(until="2024-01")) == [("certificate", 1)]
    assert incidents.causes(since="2030") == []


def test_purposes_suppositions_and_vague_words_are_no_causes(stored):
    knowledge_base = stored(
        {
            "purpose": "We drained the node to avoid an outage.",
            "supposed": "If the disk fills up, the database will crash.",
            "vague": "The site went down because of this issue.",
            "wordless": "...",
        }
    )
    assert knowledge_base.causes() == []
    assert knowledge_base.contradictions() == []


def members(causes) -> list[set[str]]:
    return [{each.document.removesuffix(".txt") for each in cause.instances} for cause in causes]


def test_shortages_go_by_what_ran_out(stored):
    knowledge_base = stored(
        {
            "disk-1": "The build failed because the runner ran out of disk space.",
            "disk-2": "The database crashed because the disk was full.",
            "disk-3": "A full filesystem caused the outage.",
            "memory-1": "The proxy crashed because it ran out of memory.",
            "memory-2": "The job failed because of memory exhaustion.",
            "fuel": "The engine failed because the plane ran out of fuel.",
        }
    )
    assert members(knowledge_base.causes()) == [
        {"disk-1", "disk-2", "disk-3"},
        {"memory-1", "memory-2"},
        {"fuel"},
    ]


def test_a_bug_is_told_by_where_it_was_and_an_injury_is_an_outcome(stored):
    knowledge_base = stored(
        {
            "bare": "The site crashed because of a bug.",
            "parser": "The import failed because of a bug in the date parser.",
            "firmware": "The pump failed because of a bug in the valve firmware.",
            "died": "The driver died because of his injuries.",
        }
    )
    assert sorted(cause.label for cause in knowledge_base.causes()) == [
        "a bug in the date parser",
        "a bug in the valve firmware",
    ]


def test_people_do_not_make_causes_alike(stored):
    knowledge_base = stored(
        {
            "fell-1": "The roofer was killed because the roofer fell from a ladder.",
            "fell-2": "A painter was injured because she fell from a ladder.",
            "crushed": "The roofer was killed because the roofer was crushed by a truck.",
        }
    )
    assert members(knowledge_base.causes()) == [{"fell-1", "fell-2"}, {"crushed"}]


def test_a_topic_is_about_the_effect_alone(stored):
    knowledge_base = stored(
        {
            "down": "The website went down because the disk was full.",
            "aside": "# Outage report\n\nThe invoice was wrong because the clerk made a typo.",
            "cause": "The printer jammed because a deploy had corrupted its driver.",
        }
    )
    assert members(knowledge_base.causes("outages")) == [{"down"}]
    assert knowledge_base.causes("What breaks our deploys?") == []


def test_a_retold_cause_counts_once_and_judgements_and_removal_count(stored):
    told = "The database crashed because the disk was full.\n\n"
    knowledge_base = stored(
        {"twice": told * 2, "other": "The zeppelin sank because the disk was full."}
    )
    (cause,) = knowledge_base.causes()
    assert (cause.documents, cause.links) == (2, 2)

    (link,) = [each.link for each in cause.instances if each.document == "other.txt"]
    knowledge_base.reject(link)
    assert [each.documents for each in knowledge_base.causes()] == [1]
    knowledge_base.confirm(link)
    assert [each.documents for each in knowledge_base.causes()] == [2]

    knowledge_base.contradictions(), knowledge_base.unexplained()
    knowledge_base.remove("other")
    for file in (knowledge_base.path / "index").iterdir():
        assert b"zeppelin" not in file.read_bytes()
    assert [each.documents for each in knowledge_base.causes()] == [1]


def test_bad_requests(incidents, here):
    for request in ({"limit": 0}, {"topic": "?"}, {"since": "May"}, {"doc": "nowhere"}):
        with pytest.raises(propter.PropterError):
            incidents.causes(**request)
    with pytest.raises(propter.PropterError):
        propter.open(here / "none").causes()
    assert not (here / "none").exists()


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 4), min_size=1, max_size=30))
def test_groups_are_just_the_rows_that_agree(kinds):
    vectors = np.hstack([np.eye(width)[kinds] for width in (384, 128, 128)])
    found = groups(vectors, np.arange(len(kinds)) % 3)
    assert sorted(map(sorted, found)) == sorted(
        [row for row, each in enumerate(kinds) if each == kind] for kind in set(kinds)
    )


def test_stems():
    for forms in ("deploy deploys deployed deployment", "expire expired", "stop stopping"):
        assert len(set(map(stem, forms.split()))) == 1
    assert stem("files") != stem("fills")
