"""Cases for the two functions that draw numbers. Each has few outcomes, so its law is exact."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

import numpy as np

from rlgrade.authoring import (
    Arguments,
    Draw,
    Group,
    Rng,
    amounts,
    episodes,
    extreme,
    long_episode,
    long_run,
    magnitudes,
)
from rlgrade_course.draws import between
from rlgrade_kit.env import Outcome, TabularEnv
from rlgrade_kit.worlds import mars_rover

REPEATS = 160
# 3,800 draws: enough to see an error of 0.05 in any of the watched probabilities, and that the
# rare action is never taken.
WATCHED_POLICY, WATCHED_STEPS, WATCHED_REPEATS = (0.008, 0.1, 0.892), 4, 950


def _one_episode(method: str, copies: int, **features: Any) -> Draw:
    """With nothing to choose between, the result is certain."""
    draw = episodes(count=(1, 1), method=method, rng=Rng(), **features)
    return lambda rng: {**(drawn := draw(rng)), "episodes": drawn["episodes"] * copies}


def _several_episodes(method: str, count: int, n_draws: int) -> Draw:
    """Episodes of different lengths, with rewards far enough apart to tell the outcomes."""

    def draw(rng: Random) -> Arguments:
        drawn = [
            episodes((1, 1), (n, n), (2, 2), rewards_between=(2 * n - 1.9, 2 * n - 1.1))(rng)
            for n in rng.sample(range(1, count + 1), count)
        ]
        replayed = [each["episode"] for each in drawn]
        chosen = {"alpha": 0.4, "n_draws": n_draws, "method": method, "rng": Rng()}
        return {**drawn[0], "episodes": replayed, **chosen}

    return draw


def _many_episodes(rng: Random) -> Arguments:
    """Those after the hundredth differ from the rest."""
    drawn = _several_episodes("td", 2, 1)(rng)
    early, late = sorted(drawn["episodes"], key=len)
    return {**drawn, "episodes": [early] * 100 + [late] * 25}


def _both(draw: Callable[..., Draw], *arguments: Any, **features: Any) -> list[Draw]:
    return [draw(method, *arguments, **features) for method in ("mc", "td")]


REPLAY_GROUPS = (
    Group("Monte Carlo updates", _one_episode("mc", 2, length=(3, 5), n_draws=between(2, 3))),
    Group("TD updates", _one_episode("td", 2, length=(3, 5), n_draws=between(2, 3))),
    Group("one draw", _both(_one_episode, 2, unvisited=1, n_draws=1), 2, 1, 0.5),
    long_run("many draws", *_both(_one_episode, 1, length=(2, 2), n_draws=110, alpha=0.004)),
    long_run(
        "long episodes",
        *(long_episode(method=method, n_draws=1, rng=Rng()) for method in ("mc", "td")),
    ),
    *magnitudes(*(partial(_one_episode, method, 1, n_draws=2) for method in ("mc", "td"))),
    extreme("many episodes", _many_episodes, public=0, repeats=100),
    Group("every episode is drawn", _several_episodes("td", 3, 1), 1, 1, repeats=REPEATS),
    Group("draws with replacement", _both(_several_episodes, 2, 2), 2, 2, repeats=REPEATS),
    Group("uniform draws", _both(_several_episodes, 3, 1), 2, 0, repeats=1200),
)


def _walk(
    length: tuple[int, int],
    ends: bool,
    time_limit: int | None,
    max_steps: int,
    rewards_between: tuple[float, float] = (-3, 3),
) -> Draw:
    """A corridor with one way through. `time_limit` and `max_steps` count from its length."""

    def draw(rng: Random) -> Arguments:
        steps = rng.randint(*length)
        path = rng.sample(range(steps + 1), steps + 1)
        outcomes: list[Any] = [None] * len(path)
        for t, state in enumerate(path):
            following = path[min(t + 1, steps)]
            is_last = ends and t >= steps - 1
            outcomes[state] = [
                [Outcome(1.0, following, r, is_last)] for r in amounts(rng, 2, *rewards_between)
            ]
        start = [float(state == path[0]) for state in range(len(path))]
        env = TabularEnv(outcomes, start, None if time_limit is None else steps + time_limit)
        policy = np.eye(2)[[(state + steps) % 2 for state in range(len(path))]]
        return {"env": env, "policy": policy, "rng": Rng(), "max_steps": steps + max_steps}

    return draw


def _ring(rows: Sequence[Sequence[float]], max_steps: int, time_limit: int | None = None) -> Draw:
    """The states follow each other whatever is done, so the number of draws is fixed."""

    def draw(rng: Random) -> Arguments:
        n_states, n_actions = len(rows), len(rows[0])
        outcomes = [
            [[Outcome(1.0, (state + 1) % n_states, r, False)] for r in amounts(rng, n_actions)]
            for state in range(n_states)
        ]
        env = TabularEnv(outcomes, [1.0] + [0.0] * (n_states - 1), time_limit)
        policy = np.array(rows)[:, rng.sample(range(n_actions), n_actions)]
        return {"env": env, "policy": policy, "rng": Rng(), "max_steps": max_steps}

    return draw


def _chancy_world(rng: Random) -> Arguments:
    """Only the environment draws."""
    outcomes = [
        [[Outcome(0.5, 1 - state, stay, False), Outcome(0.5, state, end, True)]]
        for state, (stay, end) in enumerate([amounts(rng, 2), amounts(rng, 2)])
    ]
    env = TabularEnv(outcomes, [0.5, 0.5])
    return {"env": env, "policy": np.ones((2, 1)), "rng": Rng(), "max_steps": 2}


def actions_taken(answer: list[Any]) -> list[str]:
    return [f"action {action:g} in state {state:g}" for state, action, _, _ in answer[0]]


EPISODE_GROUPS = (
    Group("termination", _walk((1, 3), True, None, 2)),
    Group("truncation", _walk((1, 3), False, 0, 2), weight=0.5),
    Group("max_steps", _walk((1, 3), False, None, 0), weight=0.5),
    Group("termination on the last allowed step", _walk((1, 3), True, 0, 0), weight=0.5),
    extreme(
        "long episodes",
        _ring([(1.0, 0.0), (0.0, 1.0), (1.0, 0.0)], 400, 210),
        weight=0.5,
        heavy=True,
    ),
    *magnitudes(partial(_walk, (2, 3), True, None, 2)),
    Group(
        "each state's own policy",
        _ring([(0.6, 0.4, 0.0), (0.15, 0.0, 0.85), (0.0, 0.7, 0.3)], 3),
        cases=1,
        public=1,
        repeats=REPEATS,
    ),
    Group("a new draw at every step", _ring([(0.45, 0.55)], 2), 1, 1, 0.5, REPEATS),
    Group("a random environment", _chancy_world, 1, 1, 0.5, REPEATS),
    Group(
        "action probabilities",
        _ring([WATCHED_POLICY], WATCHED_STEPS),
        cases=1,
        public=0,
        repeats=WATCHED_REPEATS,
        events=actions_taken,
    ),
)

ROVER_DRIVES_LEFT = {
    "env": mars_rover().env(),
    "policy": np.array([[1.0, 0.0]] * 7),
    "rng": Rng(),
    "max_steps": 4,
}
