"""How `evaluate_policy` is tested."""

from __future__ import annotations

from rlgrade.authoring import Either
from rlgrade_course.topics import parts
from rlgrade_course.topics.cases.planning import (
    BIGGER_MAZE,
    discounted_exercise,
    model_extremes,
    of_world,
    random_models,
    sweep_groups,
)
from rlgrade_course.topics.leeway import either_neighbouring_sweep
from rlgrade_course.topics.models.planning import backups_of
from rlgrade_course.topics.parts import Table
from rlgrade_kit.worlds import mars_rover, two_exit_maze
from rlgrade_reference import planning as reference


def model(P: Table, R: Table, policy: Table, gamma: float, max_sweeps: int, tol: float) -> Either:
    model = backups_of(P, R, gamma)
    model = model.following(policy.tolist()) if parts.evaluates_policy() else model
    return model.sweeps(max_sweeps, tol)


EXERCISE = discounted_exercise(
    reference.evaluate_policy,
    22,
    [*sweep_groups(random_models), *model_extremes(has_policy=True), BIGGER_MAZE],
    {
        "Mars rover, three sweeps": of_world(mars_rover(), max_sweeps=3),
        "Maze, eight sweeps": of_world(two_exit_maze(), max_sweeps=8),
    },
    answers=[either_neighbouring_sweep(reference.evaluate_policy)],
    model=model,
)
