from collections import Counter

import numpy as np
import pytest

from propter.fitting.resolvers import Choices, fit_weights
from propter.reasoners.implicit.experience import TYPES, Experience
from propter.reasoners.implicit.patterns import Pattern, RolePatterns

AGENT, THEME, GOAL = range(3)


def pattern(roleset: str, *roles: str, is_noun: bool = False) -> Pattern:
    return Pattern.of(roleset, is_noun, roles)


COUNTS = Counter(
    {
        pattern("send.01", "ARG0", "ARG1", "ARG2"): 90,
        pattern("send.01", "ARG0", "ARG1"): 10,
        pattern("send.01", "ARG1"): 100,
        pattern("eat.01", "ARG0", "ARG1"): 50,
    }
)


def test_a_pattern_holds_each_numbered_role_once():
    assert pattern("eat.01", "ARG1", "ARGM-TMP", "ARG0", "ARG1").roles == ("ARG0", "ARG1")


def test_expectancy_depends_on_the_overt_roles():
    expect = RolePatterns(COUNTS).expectancy
    assert expect(pattern("send.01", "ARG0"), GOAL) == pytest.approx(0.9, abs=0.01)
    assert expect(pattern("send.01", "ARG1"), GOAL) == pytest.approx(0.45, abs=0.01)


def test_expectancy_backs_off():
    expect = RolePatterns(COUNTS).expectancy
    assert expect(pattern("send.01", "ARG0", is_noun=True), GOAL) > 0.8
    assert expect(pattern("unseen.01", "ARG0"), THEME) > 0.9
    assert RolePatterns(Counter()).expectancy(pattern("unseen.01"), AGENT) == 0


def experience(model: str) -> Experience:
    row = np.r_[2, np.zeros(TYPES - 1), 1, -3].astype(np.float32)
    return Experience(model, COUNTS, {"eat.01 0": row}, Counter({("eat.01 0", "send.01 2"): 2}))


@pytest.mark.parametrize("saved", [experience("a"), Experience("a")])
def test_experience_survives_its_file(saved, tmp_path):
    saved.save(tmp_path / "file")
    loaded = Experience.load(tmp_path / "file")
    assert (loaded.model, loaded.patterns, loaded.shared) == ("a", saved.patterns, saved.shared)
    np.testing.assert_equal(loaded.fillers, saved.fillers)


def test_experiences_add_up_but_for_the_vectors_of_another_model():
    for model, fillers in (("a", 4), ("b", 2)):
        total = experience("a") + experience(model)
        assert total.patterns.total() == 2 * COUNTS.total()
        assert total.fillers["eat.01 0"][0] == fillers


def test_fitting_finds_the_feature_that_tells():
    right = np.tile([[True, False], [False, True], [False, False]], (30, 1))
    features = {"telling": right * 1.0, "bias": np.ones(right.shape)}
    weights = fit_weights(Choices(features, np.ones_like(right), right))
    assert weights["telling"] > -weights["bias"] > 0
