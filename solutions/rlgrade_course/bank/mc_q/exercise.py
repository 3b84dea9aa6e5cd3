"""How `mc_q` is tested."""

from __future__ import annotations

import numpy as np

from rlgrade.authoring import Exercise, Group, Output, episodes, extremes, long_run
from rlgrade_course.topics.cases.common import converging, episode_groups
from rlgrade_course.topics.cases.lectures import maze
from rlgrade_course.topics.models.common import mean_returns
from rlgrade_course.topics.models.multistep import Episodes
from rlgrade_course.topics.parts import Table
from rlgrade_reference import multistep as reference


def model(episodes: Episodes, n_states: int, n_actions: int, gamma: float) -> Table:
    pairs = list(np.ndindex(n_states, n_actions))
    return np.reshape(mean_returns(episodes, pairs, gamma, first_visit=True), (n_states, n_actions))


EXERCISE = Exercise(
    reference.mc_q,
    10,
    [
        *episode_groups(),
        Group("repeated pairs", episodes(length=(5, 7), visited=(2, 2), actions=(2, 2))),
        *extremes(),
        long_run("many pairs", episodes((1, 1), (110, 110), (110, 110), revisits=False), public=0),
        converging(to_q=True, spread=2),
    ],
    {"Maze": maze(1, 2, 3)},
    outputs=[Output("Q")],
    model=model,
)
