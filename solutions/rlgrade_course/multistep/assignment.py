"""The exercises of `multistep`: their points and their cases."""

from __future__ import annotations

from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from rlgrade.authoring import (
    Arguments,
    Assignment,
    Convergence,
    Draw,
    Exercise,
    Group,
    Output,
    amounts,
    episodes,
    extreme,
    extremes,
    long_episode,
    long_run,
    magnitudes,
)
from rlgrade_course import mistakes
from rlgrade_course.draws import between, converging, episode_groups
from rlgrade_course.lectures import maze, rover
from rlgrade_course.leeway import best_actions
from rlgrade_course.models import multistep as model
from rlgrade_course.models import parts
from rlgrade_kit.worlds import two_exit_maze
from rlgrade_reference import exact, planning
from rlgrade_reference import multistep as reference


def _small_steps(**features: Any) -> Draw:
    """With large steps, traces make values blow up, and rounding with them."""
    return episodes(**{"alpha": lambda rng: rng.choice([0.1, 0.15, 0.2]), **features})


def _converging(to_q: bool = False, **fixed: Any) -> Convergence:
    """A constant step size leaves noise, so it shrinks as the data grow."""

    def extra(given: Arguments) -> Arguments:
        return {"alpha": round((1 + to_q) * 1.5 / len(given["episodes"]) ** 0.75, 4), **fixed}

    return converging(extra, to_q, spread=2.5)


def _n_step_groups(to_q: bool) -> list[Group | Convergence]:
    return [
        *episode_groups(),
        Group("n = 1", episodes(n=1), cases=2, public=1, weight=0.5),
        Group("episodes longer than n", episodes(count=(1, 2), length=(5, 7), n=between(2, 4))),
        Group("episodes of n steps or fewer", episodes(count=(3, 4), length=(2, 4), n=4)),
        long_run("a large n", long_episode(n=between(102, 108), alpha=0.1)),
        *extremes(),
        _converging(to_q, n=3),
    ]


def _tables(shape: tuple[int, int], low: float = -3, high: float = 3, scale: float = 1) -> Draw:
    def draw(rng: Random) -> Arguments:
        return {"q": scale * np.reshape(amounts(rng, shape[0] * shape[1], low, high), shape)}

    return draw


def _zeros_among(low: float, high: float) -> Draw:
    """Row a has an exact 0 for action a, and the last row has nothing else."""
    draw = _tables((5, 4), low, high)
    return lambda rng: {"q": draw(rng)["q"] * np.vstack([1 - np.eye(4), np.zeros(4)]) + 0.0}


def _narrow_leads(rng: Random) -> Arguments:
    """Action a leads in row a, by twenty times the margin for ties."""
    return {"q": np.c_[[*amounts(rng, 3), 0.0]] + 2e-4 * np.eye(4)}


def _without_ties(low: int, high: int) -> Draw:
    return lambda rng: {"q": np.array([rng.sample(range(low, high), 4) for _ in range(8)], float)}


def _estimates(count: tuple[int, int], low: float, high: float) -> Draw:
    """`low` and `high` bound the truth."""

    def draw(rng: Random) -> Arguments:
        estimates = np.array(amounts(rng, rng.randint(*count)))
        return {"estimates": estimates, "truth": amounts(rng, 1, low, high)[0]}

    return draw


def _spread_estimates(rewards_between: tuple[float, float], copies: int = 1) -> Draw:
    """They are far enough apart for a variance in float32."""

    def draw(rng: Random) -> Arguments:
        first, truth = amounts(rng, 2, *rewards_between)
        estimates = np.repeat([first, 3 * first, round(first / 10, 2), 4 * first], copies)
        return {"estimates": estimates, "truth": round(truth / 3, 2)}

    return draw


def _far_off(rewards_between: tuple[float, float], weight: float = 1, copies: int = 1) -> Draw:
    """`v` is beyond the truth in one state, and short of it in the other."""

    def draw(rng: Random) -> Arguments:
        near = np.array(amounts(rng, 2, *rewards_between))
        tables = (near * [3, 1], near * [1, 4], weight * np.array(amounts(rng, 2, 1, 4)))
        return {name: np.repeat(x, copies) for name, x in zip(("v", "truth", "weights"), tables)}

    return draw


def _errors(zeros: int = 0, normalised: bool = False) -> Draw:
    def draw(rng: Random) -> Arguments:
        n = rng.randint(2, 4) + zeros
        weights = np.array(rng.sample(amounts(rng, n - zeros, 0.1, 4) + [0.0] * zeros, n))
        return {
            "v": np.array(amounts(rng, n)),
            "truth": np.array(amounts(rng, n)),
            "weights": weights / weights.sum() if normalised else weights,
        }

    return draw


_MAZE = two_exit_maze()
_MAZE_V = exact.state_values(_MAZE).round(4)
_MAZE_Q = planning.action_values(_MAZE.P, _MAZE.R, _MAZE_V, _MAZE.gamma).round(4)
LAMBDA_ENDS = Group("lambda = 0 or 1", [_small_steps(lam=0.0), _small_steps(lam=1.0)], weight=0.5)
ONE_EPISODE = [
    Group("no revisits", episodes(revisits=False), public=2),
    Group("revisits", episodes(length=(3, 7), visited=(2, 3), unvisited=1), public=3),
    Group("one or two steps", [episodes(length=(n, n)) for n in (1, 2)], weight=0.5),
    Group("sparse rewards", episodes(sparse=True), cases=2, public=1, weight=0.5),
    Group("gamma = 0 or 1", [episodes(gamma=0.0), episodes(gamma=1.0)], weight=0.5),
    LAMBDA_ENDS,
    Group("many states", episodes((1, 1), (30, 40), (8, 12), gamma=0.95, lam=0.9), 1, 0, 0.5),
    long_run(
        "long episodes",
        long_episode(),
        long_episode(visited=(1, 1), revisits=True, gamma=1.0, lam=1.0),
    ),
]

EXERCISES = [
    Exercise(
        reference.n_step_td,
        14,
        _n_step_groups(to_q=False),
        {"Maze, n = 2": maze(1, 2, 3, alpha=0.5, n=2), "Mars rover, n = 1": rover(alpha=1.0, n=1)},
        model=model.n_step_td,
    ),
    Exercise(
        reference.lambda_returns,
        12,
        [*ONE_EPISODE, *magnitudes(episodes)],
        {"Maze, episode 1": maze(1, v=np.zeros(12), lam=0.5)},
        outputs=[Output("G", "list")],
        model=model.lambda_returns,
    ),
    Exercise(
        reference.eligibility_traces,
        8,
        [
            *ONE_EPISODE,
            extreme("faded traces", episodes((1, 1), (5, 5), (5, 6), revisits=False, lam=0.2)),
        ],
        {"Maze, s1 s5 s1 s2 s3": maze(3, states=[0, 4, 0, 1, 2], gamma=1.0, lam=0.5)},
        outputs=[Output("e")],
        model=model.eligibility_traces,
    ),
    Exercise(
        reference.td_lambda,
        14,
        [*episode_groups(_small_steps), LAMBDA_ENDS, *extremes(_small_steps), _converging(lam=0.7)],
        {"Maze": maze(1, 2, 3, alpha=0.5, lam=0.5)},
        model=model.td_lambda,
    ),
    Exercise(
        reference.offline_lambda,
        12,
        [*episode_groups(_small_steps), LAMBDA_ENDS, *extremes(_small_steps), _converging(lam=0.7)],
        {"Maze": maze(1, 2, 3, alpha=0.5, lam=0.5)},
        builds_on=["lambda_returns"],
        model=model.offline_lambda,
        styles=({}, {parts.uses_traces: lambda right: True}),
    ),
    Exercise(
        reference.mc_q,
        10,
        [
            *episode_groups(),
            Group("repeated pairs", episodes(length=(5, 7), visited=(2, 2), actions=(2, 2))),
            *extremes(),
            long_run(
                "many pairs", episodes((1, 1), (110, 110), (110, 110), revisits=False), public=0
            ),
            converging(to_q=True, spread=2),
        ],
        {"Maze": maze(1, 2, 3)},
        outputs=[Output("Q")],
        model=model.mc_q,
    ),
    Exercise(
        reference.n_step_q,
        12,
        [
            *_n_step_groups(to_q=True),
            Group("repeated pairs", episodes(length=(5, 7), visited=(2, 2), actions=(2, 2))),
        ],
        {"Maze, n = 2": maze(1, 2, 3, alpha=0.5, n=2)},
        outputs=[Output("Q")],
        model=model.n_step_q,
    ),
    Exercise(
        reference.greedy_policy,
        6,
        [
            Group("tables of any shape", [_tables((5, 3)), _tables((3, 5)), _tables((4, 4))], 6, 3),
            Group("negative values", _tables((5, 3), high=-0.1)),
            Group("ties and near ties", [_tables((6, 3), 0.1, 0.3), _tables((6, 3), scale=0.01)]),
            extreme("narrow leads", _narrow_leads),
            extreme("exact zeros", _zeros_among(-3, -0.1), _zeros_among(-3, 3)),
            extreme("large numbers", _without_ties(11, 50), _without_ties(-50, -11), unit=1e3),
        ],
        {"Maze": {"q": _MAZE_Q}},
        outputs=[Output("actions", "actions")],
        answers=[best_actions],
        model=model.greedy_policy,
    ),
    Exercise(
        reference.bias_variance,
        6,
        [
            Group("estimates that are too high", _estimates((2, 6), -5, -3)),
            Group("estimates that are too low", _estimates((2, 6), 3, 5)),
            Group("one estimate, or many", [_estimates((1, 1), 3, 5), _estimates((12, 15), -1, 1)]),
            long_run("hundreds of estimates", _spread_estimates((1, 3), copies=70)),
            # At 1e-6 the variance would be lost beside the unit.
            extreme("a tiny variance", _spread_estimates((1, 3)), unit=1e-4),
            *magnitudes(_spread_estimates),
        ],
        {"Returns from s1 in the maze": {"estimates": np.array([2.95, 0.9, 2.39]), "truth": 2.39}},
        outputs=[Output(name, "number") for name in ("bias", "variance", "mse")],
        model=model.bias_variance,
    ),
    Exercise(
        reference.weighted_rms,
        6,
        [
            Group("weights that sum to 1", _errors(normalised=True)),
            Group("any weights", _errors()),
            Group("weights of 0", _errors(zeros=2)),
            extreme("large or tiny weights", *(_far_off((1, 3), x) for x in (1e3, 1e-9))),
            long_run("many states", _far_off((1, 3), copies=140)),
            *magnitudes(_far_off),
        ],
        {"Maze, from zeros": {"v": np.zeros(12), "truth": _MAZE_V, "weights": np.ones(12)}},
        outputs=[Output("rms", "number")],
        model=model.weighted_rms,
        valid=lambda given: given["weights"].min() >= 0 and given["weights"].sum() > 0,
    ),
]

ASSIGNMENT = Assignment("multistep", Path(__file__).parent, EXERCISES, mistakes.MULTISTEP)
