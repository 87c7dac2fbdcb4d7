"""The fit of the linker's weights."""

import pytest

from propter.fitting.linking import HELD, PRIOR, Case, fit_weights
from propter.linking.weights import WEIGHTS


def test_the_shipped_weights_are_those_that_are_fitted():
    assert list(WEIGHTS) == list(PRIOR)
    assert all(WEIGHTS[name] == PRIOR[name] for name in HELD)


def test_the_fit_gives_evidence_its_share_and_leaves_the_unseen_and_the_held():
    evidence = [{"initials": 1.0}]
    cases = [Case(evidence, 0, 3000), Case(evidence, None, 1000), Case([{"concept": 1}], None, 99)]
    fitted = fit_weights(cases)
    assert fitted.pop("initials") == pytest.approx(1.1, abs=0.02)  # the log of 3 to 1
    assert fitted.items() < PRIOR.items()
