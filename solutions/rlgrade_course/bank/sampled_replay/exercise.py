"""How `sampled_replay` is tested."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from rlgrade.authoring import (
    Arguments,
    Draw,
    Exercise,
    Group,
    Rng,
    episodes,
    extreme,
    long_episode,
    long_run,
    magnitudes,
    round_rewards,
)
from rlgrade_course.topics import parts
from rlgrade_course.topics.cases.common import between
from rlgrade_course.topics.cases.lectures import ab
from rlgrade_course.topics.cases.prediction import FORWARDS_OR_BACKWARDS, REPEATS
from rlgrade_course.topics.models.prediction import Episodes, learn_by_mc, learn_by_td
from rlgrade_reference import prediction as reference


def _one_episode(method: str, copies: int, **features: Any) -> Draw:
    """With nothing to choose between, the result is certain."""
    draw = episodes(**{"count": (1, 1), **features}, method=method, rng=Rng())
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
    round_rewards(*(partial(_one_episode, method, 1, n_draws=2) for method in ("mc", "td"))),
    *magnitudes(*(partial(_one_episode, method, 1, n_draws=2) for method in ("mc", "td"))),
    extreme("many episodes", _many_episodes, public=0, repeats=100),
    Group("every episode is drawn", _several_episodes("td", 3, 1), 1, 1, repeats=REPEATS),
    Group("draws with replacement", _both(_several_episodes, 2, 2), 2, 2, repeats=REPEATS),
    Group("uniform draws", _both(_several_episodes, 3, 1), 2, 0, repeats=1200),
)


def model(
    episodes: Episodes,
    n_states: int,
    gamma: float,
    alpha: float,
    n_draws: int,
    method: str,
    rng: Any,
) -> Any:
    rng = parts.generator(rng)
    drawn = [episodes[rng.integers(parts.drawable(len(episodes)))] for _ in range(n_draws)]
    learn = learn_by_mc if method == "mc" else learn_by_td
    return learn(drawn, [0.0] * n_states, gamma, alpha)


EXERCISE = Exercise(
    reference.sampled_replay,
    8,
    REPLAY_GROUPS,
    {"AB, one draw": ab(alpha=0.5, n_draws=1, method="td", rng=Rng())},
    builds_on=["incremental_mc", "td0"],
    answers=[reference.sampled_replay, partial(reference.sampled_replay, backwards=True)],
    model=model,
    styles=FORWARDS_OR_BACKWARDS,
    lecture_repeats=REPEATS,
)
