"""How `n_step_td` is tested."""

from __future__ import annotations

from rlgrade.authoring import Exercise
from rlgrade_course.topics.cases.lectures import maze, rover
from rlgrade_course.topics.cases.multistep import n_step_groups
from rlgrade_course.topics.models.multistep import Episodes, learn_by_n_steps
from rlgrade_course.topics.parts import Table
from rlgrade_reference import multistep as reference


def model(episodes: Episodes, v0: Table, gamma: float, alpha: float, n: int) -> Table:
    return learn_by_n_steps(episodes, v0, gamma, alpha, n)


EXERCISE = Exercise(
    reference.n_step_td,
    14,
    n_step_groups(to_q=False),
    {"Maze, n = 2": maze(1, 2, 3, alpha=0.5, n=2), "Mars rover, n = 1": rover(alpha=1.0, n=1)},
    model=model,
)
