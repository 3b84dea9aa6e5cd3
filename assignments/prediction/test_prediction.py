"""The self-check. Run `pytest` in this folder, or `pytest -k discounted_returns` for one exercise."""

import pytest

EXERCISES = [
    "discounted_returns",
    "first_visit_mc",
    "every_visit_mc",
    "incremental_mc",
    "td0",
    "estimate_model",
    "certainty_equivalence",
    "batch_mc",
    "batch_td",
    "sampled_replay",
    "sample_episode",
]


@pytest.mark.parametrize("verdict", EXERCISES, indirect=True)
def test_exercise(verdict):
    assert verdict.passed, verdict.summary
