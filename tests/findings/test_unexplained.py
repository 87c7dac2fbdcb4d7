from propter.fitting.curiosity import Case, fit_curiosity, separation


def test_only_what_happened_and_has_no_cause_is_listed(stored):
    knowledge_base = stored(
        {
            "open": "The ferry sank on Tuesday.",
            "explained": "The ferry sank because its hull had cracked.",
            "supposed": "If the ferry sinks, we will lose the contract.",
            "averted": "The pilot prevented a collision.",
        }
    )
    found = {(each.document, each.predicate) for each in knowledge_base.unexplained()}
    assert ("open.txt", "sink") in found
    assert not found & {("explained.txt", "sink"), ("averted.txt", "collision")}
    assert knowledge_base.unexplained(doc="supposed") == []


def test_rules_states_and_what_went_on_are_no_events_to_explain(stored):
    knowledge_base = stored(
        {
            "rule": "The request is rejected when the key is old.",
            "habit": "The old pump usually failed.",
            "state": "The engineer did not have a map.",
            "went-on": "The cleaning did not stop.",
        }
    )
    assert knowledge_base.unexplained() == []


def test_the_most_pressing_come_first(incidents):
    found = incidents.unexplained()
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)
    assert any("were not delivered" in each.event.text for each in found)
    assert all(each.event.text in each.sentence.text for each in found)


def test_fitting_learns_what_is_asked_about():
    cases = [Case(["bias", "crash"], "unstated")] * 9 + [Case(["bias", "sit"], "")] * 9
    weights = fit_curiosity(cases)
    assert weights["crash"] > 0 > weights["sit"]
    assert separation(cases, weights) == 1


def test_missing_roles_by_sense(stored):
    text = "The pump stopped. A fuse had blown.\n\nOn Monday the fan stopped.\n"
    rows = list(stored({"pump": text}).query("missing-roles-by-sense"))
    assert {row["role"] for row in rows} == {"ARGM-CAU", "ARGM-TMP"}
    assert any(0 < row["expectation"] <= 0.5 for row in rows if row["role"] == "ARGM-TMP")
