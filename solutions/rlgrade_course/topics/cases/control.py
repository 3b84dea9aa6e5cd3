"""Cases that the exercises of control share."""

from __future__ import annotations

from random import Random
from typing import Any

import numpy as np

from rlgrade.authoring import Arguments, Draw, Rng, amounts, distinct
from rlgrade_kit.worlds import mars_rover

SMALL_VALUES = np.array([[0.002, 0.008, 0.005]] * 3)
EPSILON_GREEDY = ["epsilon_greedy_policy", "epsilon_greedy_action"]


def rover_driving_left(**given: Any) -> Arguments:
    """A learner's case on the Mars rover, with values that keep left the best action."""
    q0 = np.array([[0.0, -1.0]] * 7)
    usual = {"gamma": 0.9, "alpha": 0.5, "epsilon": 0.0, "n_episodes": 2, "rng": Rng()}
    return {"env": mars_rover().env(), "q0": q0, **usual, **given}


ROVER_DRIVING_LEFT = {"Mars rover, driving left": rover_driving_left()}


def tables(
    actions: int = 3,
    states: int = 3,
    lead: float | None = None,
    worst: int | None = None,
    rewards_between: tuple[float, float] = (-3.0, 3.0),
    **fixed: Any,
) -> Draw:
    """A table `q` and one of its states. In each row the best action is ahead by `lead`.

    Naming the `worst` action makes sure that always answering with it fails.
    """

    def draw(rng: Random) -> Arguments:
        q = np.array([distinct(rng, actions, *rewards_between) for _ in range(states)])
        for row in q:
            if worst is not None:
                row[:] = np.roll(row, worst - row.argmin())
            if lead is not None:
                best, second = np.argsort(-row)[:2]
                row[second] = row[best] - lead
        (epsilon,) = amounts(rng, 1, 0.1, 0.4)
        return {"q": q, "state": rng.randrange(states), "epsilon": epsilon, "rng": Rng(), **fixed}

    return draw
