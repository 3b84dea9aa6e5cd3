"""What holds for the catalogue of mistakes as a whole."""

import pytest

from rlgrade.catalog import course_bank
from rlgrade.exercise.parts import SEVERITIES

BANK = course_bank()
MISTAKES = {each.id: each for each in BANK.catalogue}


def cost(id, exercise):
    return SEVERITIES[MISTAKES[id].severity_in.get(exercise, MISTAKES[id].severity)]


def test_a_severity_differs_only_in_exercises_of_the_bank():
    assert {name for each in BANK.catalogue for name in each.severity_in} <= set(BANK.names)


@pytest.mark.parametrize(
    ("exercise", "hiding", "hidden"),
    [
        ("td0", "last-step-dropped", "terminal-bootstrap"),
        ("sarsa", "last-step-dropped", "terminal-bootstrap"),
        ("double_q_learning", "tables-shared", "same-table-judges"),
        ("first_visit_mc", "only-start-state", "every-visit-for-first"),
        ("td_lambda", "only-start-state", "current-state-only"),
        ("mc_control", "first-visit-ever", "sum-not-mean"),
        ("every_visit_mc", "last-visit", "first-visit-for-every"),
        ("incremental_mc", "prefix-by-episode-number", "first-visit-for-every"),
        ("solve_policy", "single-sweep", "gamma-ignored"),
    ],
)
def test_a_mistake_that_hides_another_costs_no_less(exercise, hiding, hidden):
    assert cost(hiding, exercise) >= cost(hidden, exercise)
