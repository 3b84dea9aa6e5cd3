"""How `lambda_returns` is tested."""

from __future__ import annotations

import numpy as np

from rlgrade.authoring import Exercise, Output, episodes, magnitudes, round_rewards
from rlgrade_course.topics import parts
from rlgrade_course.topics.cases.lectures import maze
from rlgrade_course.topics.cases.multistep import ONE_EPISODE
from rlgrade_course.topics.models.multistep import lambda_targets
from rlgrade_course.topics.models.prediction import by_step
from rlgrade_course.topics.parts import Table
from rlgrade_kit import Episode
from rlgrade_reference import multistep as reference


def model(episode: Episode, v: Table, gamma: float, lam: float) -> list[float]:
    gamma = parts.discount(gamma)
    return by_step(episode, lambda used: lambda_targets(used, v.tolist(), gamma, lam))


EXERCISE = Exercise(
    reference.lambda_returns,
    12,
    [*ONE_EPISODE, round_rewards(episodes), *magnitudes(episodes)],
    {"Maze, episode 1": maze(1, v=np.zeros(12), lam=0.5)},
    outputs=[Output("G", "list")],
    model=model,
)
