"""The self-check. Run `pytest` in this folder, or `pytest -k epsilon_greedy_policy` for one exercise."""

import pytest

EXERCISES = [
    "epsilon_greedy_policy",
    "epsilon_greedy_action",
    "mc_control",
    "sarsa",
    "q_learning",
    "expected_sarsa",
    "double_q_learning",
    "off_policy_mc",
]


@pytest.mark.parametrize("verdict", EXERCISES, indirect=True)
def test_exercise(verdict):
    assert verdict.passed, verdict.summary
