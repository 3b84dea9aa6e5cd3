"""How `off_policy_mc` is tested."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from rlgrade.authoring import (
    Arguments,
    Draw,
    Exercise,
    Group,
    Policy,
    episodes,
    extreme,
    extremes,
    is_showing,
    shown,
)
from rlgrade_course.topics import parts
from rlgrade_course.topics.cases.common import episode_groups
from rlgrade_course.topics.models.common import visit_returns
from rlgrade_course.topics.parts import Table
from rlgrade_kit import Episode, Step
from rlgrade_reference import control as reference

BOTH: tuple[Arguments, ...] = ({"weighted": False}, {"weighted": True})


def model(
    episodes: Sequence[Episode], target: Table, behaviour: Table, gamma: float, weighted: bool
) -> list[float]:
    seen: list[list[tuple[float, float]]] = [[] for _ in target]
    chances = np.stack([target, behaviour], axis=-1).tolist()
    used = parts.episodes_used(episodes)
    for episode, visits in zip(used, visit_returns(used, parts.discount(gamma), True)):
        ratios = [parts.ratio(*chances[s][a]) for s, a, _, _ in episode]
        # Every step's is shown, or counting another visit would look like a wrong ratio.
        rhos = {}
        for t in range(len(episode)) if is_showing() else [t for t, _, _ in visits]:
            first, *others = parts.ratios_from(ratios, t) or [1.0]
            rhos[t] = shown("rho", t, math.prod(others, start=first))
        for t, step, g in visits:
            seen[step.state].append((rhos[t], g))

    def estimate(own: list[tuple[float, float]]) -> float:
        terms, weight = [rho * g for rho, g in own], sum(rho for rho, _ in own)
        if not parts.is_weighted(weighted):
            return parts.mean_return(terms, len(episodes))
        return parts.total(terms) / weight if weight else parts.unvisited["V"]()

    return [shown("V", s, parts.stored["V"](estimate(own))) for s, own in enumerate(seen)]


def _off_policy(is_greedy: bool = False, is_rare: bool = False, **features: Any) -> Draw:
    """Over a long episode the two policies are near each other, or its ratio would be extreme."""
    draw = episodes(**{"weighted": lambda rng: rng.random() < 0.5, **features})

    def with_policies(rng: Random) -> Arguments:
        drawn = draw(rng)
        n_states, n_actions = drawn["q0"].shape

        def policy() -> Any:
            cuts = [sorted(rng.sample(range(1, 10), n_actions - 1)) for _ in range(n_states)]
            return np.diff(cuts, prepend=0, append=10) / 10

        target, behaviour = policy(), policy()
        if "stays" in features:
            target = 0.99 * behaviour + 0.01 * target
        if is_greedy:
            target = np.eye(n_actions)[target.argmax(axis=1)]
        if is_rare:
            state, action = drawn["episode"][0][:2]
            for table, chance in ((target, 0.002), (behaviour, 0.008)):
                table[state] = (1 - chance) / (n_actions - 1)
                table[state, action] = chance
        return {**drawn, "target": target, "behaviour": behaviour}

    return with_policies


def _is_covered(given: Arguments) -> bool:
    taken = (given["behaviour"][s, a] for episode in given["episodes"] for s, a, _, _ in episode)
    return all(taken) and not given["target"][given["behaviour"] == 0].any()


_ALL_DIFFERENT: dict[str, Any] = {
    "count": (1, 1),
    "length": (105, 105),
    "visited": (105, 105),
    "revisits": False,
    "stays": (0, 0),
}
_LOOP, _WIN, _LEAVE = Step(0, 0, 0.0, 0), Step(0, 0, 1.0, None), Step(0, 1, 0.0, None)
_ONE_STATE = {
    "episodes": [[_LEAVE], [_LOOP, _LOOP, _WIN], [_LOOP, _LEAVE], [_WIN]],
    "target": np.array([[1.0, 0.0]]),
    "behaviour": np.array([[0.5, 0.5]]),
    "gamma": 1.0,
}

EXERCISE = Exercise(
    reference.off_policy_mc,
    12,
    [
        *episode_groups(_off_policy),
        Group("ordinary", _off_policy(weighted=False)),
        Group("weighted", _off_policy(weighted=True, count=(3, 4))),
        Group("a greedy target", [_off_policy(True, length=(1, 3), **each) for each in BOTH]),
        extreme("rare actions", _off_policy(is_rare=True, weighted=False, length=(1, 2))),
        extreme("a hundred states", _off_policy(**_ALL_DIFFERENT), public=0, tolerance=1e-4),
        *extremes(_off_policy, modes=BOTH),
    ],
    {
        "One state, ordinary": {**_ONE_STATE, "weighted": False},
        "One state, weighted": {**_ONE_STATE, "weighted": True},
    },
    model=model,
    valid=_is_covered,
    types={"target": Policy(), "behaviour": Policy()},
)
