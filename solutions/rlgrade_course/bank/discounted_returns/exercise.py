"""How `discounted_returns` is tested."""

from __future__ import annotations

from rlgrade.authoring import (
    Exercise,
    Group,
    Output,
    episodes,
    long_episode,
    long_run,
    magnitudes,
    round_rewards,
)
from rlgrade_course.topics.cases.lectures import maze
from rlgrade_course.topics.models.prediction import discounted_returns
from rlgrade_reference import prediction as reference

EXERCISE = Exercise(
    reference.discounted_returns,
    6,
    [
        Group("discounting", episodes(length=(2, 6)), cases=6, public=4, weight=2),
        Group("one or two steps", [episodes(length=(n, n)) for n in (1, 2)], weight=0.5),
        Group("sparse rewards", episodes(sparse=True), cases=2, public=1, weight=0.5),
        Group("gamma = 0 or 1", [episodes(gamma=0.0), episodes(gamma=1.0)]),
        long_run("long episodes", long_episode(stays=(52, 56)), weight=0.5),
        round_rewards(episodes),
        *magnitudes(episodes),
    ],
    {"Maze, episode 1": maze(1), "Maze, episode 2": maze(2)},
    outputs=[Output("G", "list")],
    model=discounted_returns,
)
