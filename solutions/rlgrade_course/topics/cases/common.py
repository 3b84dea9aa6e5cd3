"""Draws that more than one assignment uses."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from random import Random
from typing import Any

import numpy as np

from rlgrade.authoring import Arguments, Convergence, Group, episodes
from rlgrade_kit import Episode
from rlgrade_kit.worlds import World, random_world
from rlgrade_reference import exact, planning

# Relative error has a floor of 1 in its scale, so small true values would let zeros pass.
_LEAST_LARGEST_VALUE = 1.0


def between(low: int, high: int) -> Callable[[Random], int]:
    return lambda rng: rng.randint(low, high)


def episode_groups(draw: Callable[..., Any] = episodes, **shared: Any) -> list[Group]:
    """The usual groups for a function of episodes. As far as it can, each probes one thing."""
    full = partial(draw, visits_all=True, **shared)
    plain = partial(full, revisits=False)
    return [
        Group("one episode, no revisits", plain(count=(1, 1)), 2, 1),
        Group("revisits", full(length=(3, 6), visited=(2, 3)), public=3),
        Group("several episodes", plain(count=(3, 4), length=(1, 4))),
        Group(
            "unvisited states",
            plain(unvisited=2, length=(1, 3), visits_all=False),
            public=1,
            weight=0.5,
        ),
        Group(
            "sparse rewards and exact repeats",
            full(count=(1, 2), length=(1, 3), sparse=True),
            cases=3,
            public=1,
            weight=0.5,
        ),
        Group("gamma = 1", plain(gamma=1.0), cases=2, public=1, weight=0.25),
        Group("gamma = 0", plain(gamma=0.0), cases=2, public=1, weight=0.25),
        Group(
            "many states",
            full(count=(7, 9), length=(1, 14), visited=(11, 13)),
            cases=1,
            public=0,
            weight=0.5,
        ),
    ]


def converging(
    extra: Callable[[Arguments], Arguments] = lambda arguments: {},
    to_q: bool = False,
    **options: Any,
) -> Convergence:
    """Episodes from a small, evenly visited world. `extra` adds arguments that depend on them."""

    def draw(rng: Random, sizes: Sequence[int]) -> tuple[Any, list[Arguments]]:
        world, truth, drawn = _data(rng.getrandbits(64), max(sizes))
        if to_q:
            truth = planning.action_values(world.P, world.R, truth, world.gamma)
        shared = {
            "n_states": world.n_states,
            "n_actions": world.n_actions,
            "v0": np.zeros(world.n_states),
            "q0": np.zeros((world.n_states, world.n_actions)),
            "gamma": world.gamma,
            "alpha": None,
        }
        data = [{**shared, "episodes": drawn[:size]} for size in sizes]
        return truth, [{**arguments, **extra(arguments)} for arguments in data]

    return Convergence(draw, **options)


@lru_cache(maxsize=8)
def _data(seed: int, n_episodes: int) -> tuple[World, Any, list[Episode]]:
    rng = Random(seed)
    while True:
        world = random_world(rng, 3, 2)
        truth = exact.state_values(world)
        if np.abs(truth).max() >= _LEAST_LARGEST_VALUE:
            return world, truth, world.episodes(n_episodes, rng)
