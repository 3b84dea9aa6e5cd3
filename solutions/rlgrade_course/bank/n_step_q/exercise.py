"""How `n_step_q` is tested."""

from __future__ import annotations

from rlgrade.authoring import Exercise, Group, Output, episodes
from rlgrade_course.topics.cases.lectures import maze
from rlgrade_course.topics.cases.multistep import n_step_groups
from rlgrade_course.topics.models.multistep import Episodes, learn_by_n_steps
from rlgrade_course.topics.parts import Table
from rlgrade_reference import multistep as reference


def model(episodes: Episodes, q0: Table, gamma: float, alpha: float, n: int) -> Table:
    return learn_by_n_steps(episodes, q0, gamma, alpha, n)


EXERCISE = Exercise(
    reference.n_step_q,
    12,
    [
        *n_step_groups(to_q=True),
        Group("repeated pairs", episodes(length=(5, 7), visited=(2, 2), actions=(2, 2))),
    ],
    {"Maze, n = 2": maze(1, 2, 3, alpha=0.5, n=2)},
    outputs=[Output("Q")],
    model=model,
)
