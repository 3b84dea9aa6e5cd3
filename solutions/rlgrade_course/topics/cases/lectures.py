"""The lectures' episodes, as arguments."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlgrade.authoring import Arguments
from rlgrade_kit import Episode
from rlgrade_kit.worlds import ab_episodes, maze_episodes, rover_episodes


def _case(episodes: list[Episode], n_states: int, n_actions: int, given: Arguments) -> Arguments:
    return {
        "episodes": episodes,
        "episode": episodes[-1],
        "rewards": [step.reward for step in episodes[-1]],
        "n_states": n_states,
        "n_actions": n_actions,
        "v0": np.zeros(n_states),
        "q0": np.zeros((n_states, n_actions)),
        **given,
    }


def rover(**given: Any) -> Arguments:
    return _case(rover_episodes(), 7, 2, {"gamma": 1.0, **given})


def ab(**given: Any) -> Arguments:
    return _case(ab_episodes(), 2, 1, {"gamma": 1.0, **given})


def maze(*numbers: int, **given: Any) -> Arguments:
    """The episodes with these numbers, from 1."""
    episodes = maze_episodes()
    return _case([episodes[n - 1] for n in numbers], 12, 4, {"gamma": 0.9, **given})
