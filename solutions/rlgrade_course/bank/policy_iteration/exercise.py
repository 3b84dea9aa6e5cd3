"""How `policy_iteration` is tested."""

from __future__ import annotations

from functools import partial
from typing import Any

from rlgrade.authoring import Arguments, Either, Group, long_run
from rlgrade_course.topics import parts
from rlgrade_course.topics.cases.planning import (
    CORRIDOR,
    FAR_SIGHTED,
    NARROW_LEAD,
    NOW_OR_LATER,
    PREREQUISITES,
    V_AND_ACTIONS,
    corridor,
    discounted_exercise,
    model_extremes,
    model_groups,
    of_world,
    random_models,
    without_near_ties,
)
from rlgrade_course.topics.leeway import best_actions
from rlgrade_course.topics.models.planning import backups_of, roughly
from rlgrade_course.topics.parts import Table
from rlgrade_kit.worlds import mars_rover, two_exit_maze
from rlgrade_reference import planning as reference


def _optimal_q(given: Arguments) -> Any:
    P, R, gamma = given["P"], given["R"], given["gamma"]
    return reference.action_values(P, R, reference.policy_iteration(P, R, gamma)[0], gamma)


def _policy_iteration_answer(P: Any, R: Any, gamma: float) -> tuple[Any, Any]:
    v, _ = reference.policy_iteration(P, R, gamma)
    return v, best_actions(reference.action_values(P, R, v, gamma))


def model(P: Table, R: Table, gamma: float) -> Either:
    v, actions = backups_of(P, R, gamma).improve()
    return roughly((parts.returned_values(v), actions), gamma)


EXERCISE = discounted_exercise(
    reference.policy_iteration,
    23,
    [
        *model_groups(lambda **given: without_near_ties(random_models(**given), _optimal_q)),
        Group("gamma near 1", without_near_ties(FAR_SIGHTED, _optimal_q), 2, 1, 0.5),
        Group("evaluation alone", random_models((2, 3), actions=(1, 1)), 2, 3, 0.5),
        CORRIDOR,
        NOW_OR_LATER,
        NARROW_LEAD,
        *model_extremes(may_iterate=True, q_of=_optimal_q),
        long_run("many improvements", partial(corridor, is_long=True)),
    ],
    {"Mars rover": of_world(mars_rover()), "Maze": of_world(two_exit_maze())},
    outputs=V_AND_ACTIONS,
    builds_on=PREREQUISITES,
    tolerance=1e-4,
    answers=[_policy_iteration_answer],
    model=model,
    timeout_hint="Policy iteration can flip between equally good actions for ever "
    "[tie-cycling]: switch only for a gain above 1e-9.",
)
