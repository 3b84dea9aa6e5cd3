"""The self-check. Run `pytest` in this folder, or `pytest -k gradient_mc` for one exercise."""

import pytest

EXERCISES = [
    "gradient_mc",
    "semi_gradient_td",
    "lstd",
    "dqn_targets",
    "semi_gradient_sarsa",
    "LinearQAgent",
]


@pytest.mark.parametrize("verdict", EXERCISES, indirect=True)
def test_exercise(verdict):
    assert verdict.passed, verdict.summary
