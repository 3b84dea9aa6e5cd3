"""The self-check. Run `pytest` in this folder, or `pytest -k student_id` for one exercise."""

import pytest

EXERCISES = [
    "student_id",
    "q1_returns",
    "q2_first_visit",
    "q3_every_visit",
    "q4_td0",
    "q5_certainty",
    "q6_batch_mc",
    "q7_batch_td",
    "q8_n_step",
    "q9_lambda",
    "q10_traces",
    "q11_sweep",
    "q12_model",
    "q13_continuing",
    "q14_markov",
    "q15_unbiased",
    "q16_consistent",
    "q17_cost",
    "q18_one_over_n",
    "q19_weight",
    "q20_constant",
    "q21_schedules",
    "q22_extremes",
    "q23_batch_mc_fit",
    "q24_batch_td_fit",
    "q25_ends",
    "q26_semi_gradient",
    "q27_why_q",
    "q28_same_value",
]


@pytest.mark.parametrize("verdict", EXERCISES, indirect=True)
def test_exercise(verdict):
    assert verdict.passed, verdict.summary
