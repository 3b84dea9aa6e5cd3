"""How `value_iteration` is tested."""

from __future__ import annotations

from typing import Any

from rlgrade.authoring import Arguments, Either
from rlgrade_course.topics.cases.planning import (
    BIGGER_MAZE,
    CORRIDOR,
    NARROW_LEAD,
    NOW_OR_LATER,
    PREREQUISITES,
    V_AND_ACTIONS,
    discounted_exercise,
    model_extremes,
    of_world,
    random_models,
    sweep_groups,
    without_near_ties,
)
from rlgrade_course.topics.leeway import best_actions, either_neighbouring_sweep
from rlgrade_course.topics.models.planning import backups_of
from rlgrade_course.topics.parts import Table
from rlgrade_kit.worlds import endless_loop, two_exit_maze
from rlgrade_reference import planning as reference


def _q_after_sweeps(given: Arguments) -> Any:
    P, R, gamma = given["P"], given["R"], given["gamma"]
    v, _ = reference.value_iteration(P, R, gamma, given["max_sweeps"], given["tol"])
    return reference.action_values(P, R, v, gamma)


def _value_iteration_answers(P: Any, R: Any, gamma: float, max_sweeps: int, tol: float) -> Either:
    values = either_neighbouring_sweep(
        lambda *given, **more: reference.value_iteration(*given, **more)[0]
    )
    return Either(
        (v, best_actions(reference.action_values(P, R, v, gamma)))
        for v in values(P, R, gamma, max_sweeps, tol)
    )


def model(P: Table, R: Table, gamma: float, max_sweeps: int, tol: float) -> Either:
    return backups_of(P, R, gamma).values_and_actions(max_sweeps, tol)


EXERCISE = discounted_exercise(
    reference.value_iteration,
    23,
    [
        *sweep_groups(lambda **given: without_near_ties(random_models(**given), _q_after_sweeps)),
        CORRIDOR,
        NOW_OR_LATER,
        NARROW_LEAD,
        *model_extremes(q_of=_q_after_sweeps),
        BIGGER_MAZE,
    ],
    {
        "One state, one sweep": of_world(endless_loop(), max_sweeps=1),
        "Maze": of_world(two_exit_maze(), max_sweeps=12),
    },
    outputs=V_AND_ACTIONS,
    builds_on=PREREQUISITES,
    answers=[_value_iteration_answers],
    model=model,
)
