"""How `incremental_mc` is tested."""

from __future__ import annotations

from functools import partial
from typing import Any

from rlgrade.authoring import Exercise, extremes
from rlgrade_course.topics.cases.common import converging, episode_groups
from rlgrade_course.topics.cases.lectures import maze
from rlgrade_course.topics.cases.prediction import (
    BOTH_STEP_SIZES,
    FORWARDS_OR_BACKWARDS,
    step_size_groups,
)
from rlgrade_course.topics.models.common import start_from
from rlgrade_course.topics.models.prediction import Episodes, learn_by_mc
from rlgrade_course.topics.parts import Table
from rlgrade_reference import prediction as reference


def model(episodes: Episodes, v0: Table, gamma: float, alpha: float | None) -> Any:
    return learn_by_mc(episodes, start_from(v0), gamma, alpha)


EXERCISE = Exercise(
    reference.incremental_mc,
    10,
    [*episode_groups(), *step_size_groups(), *extremes(modes=BOTH_STEP_SIZES), converging()],
    {"Maze, episode 3": maze(3, alpha=0.5), "Maze, step size 1/N": maze(1, 2, 3, alpha=None)},
    builds_on=["discounted_returns"],
    answers=[reference.incremental_mc, partial(reference.incremental_mc, backwards=True)],
    model=model,
    styles=FORWARDS_OR_BACKWARDS,
)
