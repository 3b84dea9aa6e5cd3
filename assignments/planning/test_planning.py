"""The self-check. Run `pytest` in this folder, or `pytest -k evaluate_policy` for one exercise."""

import pytest

EXERCISES = [
    "evaluate_policy",
    "solve_policy",
    "action_values",
    "value_iteration",
    "policy_iteration",
]


@pytest.mark.parametrize("verdict", EXERCISES, indirect=True)
def test_exercise(verdict):
    assert verdict.passed, verdict.summary
