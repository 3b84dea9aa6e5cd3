"""The self-check. Run `pytest` in this folder, or `pytest -k n_step_td` for one exercise."""

import pytest

EXERCISES = [
    "n_step_td",
    "lambda_returns",
    "eligibility_traces",
    "td_lambda",
    "offline_lambda",
    "mc_q",
    "n_step_q",
    "greedy_policy",
    "bias_variance",
    "weighted_rms",
]


@pytest.mark.parametrize("verdict", EXERCISES, indirect=True)
def test_exercise(verdict):
    assert verdict.passed, verdict.summary
