"""How `solve_policy` is tested."""

from __future__ import annotations

from rlgrade.authoring import Either, Group
from rlgrade_course.topics import parts
from rlgrade_course.topics.cases.planning import (
    BIGGER_MAZE,
    FAR_SIGHTED,
    discounted_exercise,
    model_extremes,
    model_groups,
    of_world,
)
from rlgrade_course.topics.models.planning import backups_of, roughly
from rlgrade_course.topics.parts import Table
from rlgrade_kit.worlds import mars_rover, two_exit_maze
from rlgrade_reference import planning as reference


def model(P: Table, R: Table, policy: Table, gamma: float) -> Either:
    model = backups_of(P, R, gamma)
    if parts.evaluates_policy():
        return roughly(model.following(policy.tolist()).solve(), gamma)
    return roughly(model.improve()[0], gamma)


EXERCISE = discounted_exercise(
    reference.solve_policy,
    18,
    [
        *model_groups(),
        Group("gamma near 1", FAR_SIGHTED, 2, 1, 0.5),
        *model_extremes(may_iterate=True, has_policy=True),
        BIGGER_MAZE,
    ],
    {"Mars rover": of_world(mars_rover()), "Maze": of_world(two_exit_maze())},
    tolerance=1e-4,
    model=model,
)
