"""The exercises of `prediction`: their points and their cases."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from rlgrade.authoring import (
    Arguments,
    Assignment,
    Exercise,
    Group,
    Output,
    Rng,
    episodes,
    extremes,
    long_episode,
    long_run,
    magnitudes,
)
from rlgrade_course import mistakes
from rlgrade_course.draws import between, converging, episode_groups
from rlgrade_course.lectures import ab, maze, rover
from rlgrade_course.leeway import either_neighbouring_sweep
from rlgrade_course.models import parts
from rlgrade_course.models import prediction as model
from rlgrade_course.prediction import sampling
from rlgrade_reference import prediction as reference

FORWARDS_OR_BACKWARDS: tuple[Any, ...] = ({}, {parts.mc_order: lambda right, times: times[::-1]})

BOTH_STEP_SIZES: tuple[Arguments, ...] = ({"alpha": None}, {})


def _step_size_groups(**shared: Any) -> list[Group]:
    return [
        Group("step size 1/N", episodes(length=(3, 5), visited=(2, 3), alpha=None, **shared)),
        Group("alpha = 0 or 1", [episodes(alpha=0.0), episodes(alpha=1.0)], weight=0.25),
    ]


def _most_visits(arguments: Arguments) -> int:
    return max(Counter(step.state for each in arguments["episodes"] for step in each).values())


def _batch(pace: float = 0.8, **features: Any) -> Callable[[Random], Arguments]:
    """`pace` is alpha × the most visits to a state. Past 1, sweeps overshoot."""
    draw = episodes(**{"max_sweeps": between(2, 4), "tol": 0.0, **features})
    return lambda rng: {
        **(drawn := draw(rng)),
        "alpha": int(1000 * pace / _most_visits(drawn)) / 1000,
    }


def _batch_exercise(name: str, points: float, cut_short: float, **options: Any) -> Exercise:
    coarse = partial(_batch, 0.4, count=(2, 2), visited=(2, 3), max_sweeps=25, tol=0.1)
    to_the_limit = _batch(
        1.0, count=(2, 3), visited=(2, 2), gamma=0.5, max_sweeps=600, tol=1e-8, cut_short=cut_short
    )
    function = getattr(reference, name)
    return Exercise(
        function,
        points,
        [
            *episode_groups(_batch, cut_short=cut_short),
            Group(
                "stopping at tol",
                [
                    coarse(rewards_between=rewards, unvisited=unvisited)
                    for unvisited in (0, 3)
                    for rewards in [(1, 3), (-3, -1)]
                ],
                cases=8,
                public=4,
            ),
            Group("the limit of many sweeps", to_the_limit, 2, 0, 0.5, tolerance=1e-4, heavy=True),
            *extremes(partial(_batch, cut_short=cut_short)),
            long_run(
                "many sweeps",
                _batch(0.01, count=(1, 1), length=(2, 2), rewards_between=(1, 3), max_sweeps=110),
            ),
            converging(
                lambda given: {"alpha": 1 / _most_visits(given), "max_sweeps": 12, "tol": 0.02}
            ),
        ],
        {"AB": ab(alpha=0.125, max_sweeps=130, tol=0.0)},
        answers=[either_neighbouring_sweep(function)],
        model=getattr(model, name),
        valid=lambda given: given["alpha"] * _most_visits(given) <= 1,
        **options,
    )


def _is_solvable(arguments: Arguments) -> bool:
    ends = all(episode[-1].next_state is None for episode in arguments["episodes"])
    return bool(ends or arguments["gamma"] <= 0.95)


MC_LECTURE = {
    "Mars rover": rover(),
    "Mars rover, gamma = 0.9": rover(gamma=0.9),
    "Maze, episodes 1 and 2": maze(1, 2),
    "Maze, all three episodes": maze(1, 2, 3),
}
CUT_SHORT = Group(
    "cut-short episodes",
    [episodes(cut_short=0.5, length=(1, 4), unvisited=n) for n in (0, 1)],
    cases=6,
)
ONLY_CUT_SHORT = Group(
    "no episode ends", episodes((2, 2), (4, 5), (2, 2), cut_short=1, gamma=0.95), 3, 2, 0.25
)
SAME_PAIR_OFTEN = Group("repeated pairs", episodes(length=(4, 6), visited=(2, 2), actions=(2, 2)))

EXERCISES = [
    Exercise(
        reference.discounted_returns,
        6,
        [
            Group("discounting", episodes(length=(2, 6)), cases=6, public=4, weight=2),
            Group("one or two steps", [episodes(length=(n, n)) for n in (1, 2)], weight=0.5),
            Group("sparse rewards", episodes(sparse=True), cases=2, public=1, weight=0.5),
            Group("gamma = 0 or 1", [episodes(gamma=0.0), episodes(gamma=1.0)]),
            long_run("long episodes", long_episode(stays=(52, 56)), weight=0.5),
            *magnitudes(episodes),
        ],
        {"Maze, episode 1": maze(1), "Maze, episode 2": maze(2)},
        outputs=[Output("G", "list")],
        model=model.discounted_returns,
    ),
    Exercise(
        reference.first_visit_mc,
        10,
        [*episode_groups(), *extremes(), converging()],
        MC_LECTURE,
        builds_on=["discounted_returns"],
        model=model.first_visit_mc,
    ),
    Exercise(
        reference.every_visit_mc,
        8,
        [*episode_groups(), *extremes(), converging()],
        MC_LECTURE,
        builds_on=["discounted_returns"],
        model=model.every_visit_mc,
    ),
    Exercise(
        reference.incremental_mc,
        10,
        [*episode_groups(), *_step_size_groups(), *extremes(modes=BOTH_STEP_SIZES), converging()],
        {"Maze, episode 3": maze(3, alpha=0.5), "Maze, step size 1/N": maze(1, 2, 3, alpha=None)},
        builds_on=["discounted_returns"],
        answers=[reference.incremental_mc, partial(reference.incremental_mc, backwards=True)],
        model=model.incremental_mc,
        styles=FORWARDS_OR_BACKWARDS,
    ),
    Exercise(
        reference.td0,
        12,
        [
            *episode_groups(),
            CUT_SHORT,
            ONLY_CUT_SHORT,
            *_step_size_groups(cut_short=0.3),
            *extremes(modes=BOTH_STEP_SIZES),
            converging(spread=2),
        ],
        {
            "Mars rover": rover(alpha=1.0),
            "Maze, episode 1": maze(1, alpha=0.5),
            "Maze, all three episodes": maze(1, 2, 3, alpha=0.5),
        },
        model=model.td0,
    ),
    Exercise(
        reference.estimate_model,
        9,
        [
            *(g for g in episode_groups() if "gamma" not in g.name),
            SAME_PAIR_OFTEN,
            CUT_SHORT,
            *extremes(),
        ],
        {"Mars rover": rover(), "AB": ab()},
        outputs=[Output("counts"), Output("P", "transitions"), Output("R")],
        model=model.estimate_model,
    ),
    Exercise(
        reference.certainty_equivalence,
        10,
        [
            *(group for group in episode_groups() if group.name != "gamma = 1"),
            SAME_PAIR_OFTEN,
            CUT_SHORT,
            ONLY_CUT_SHORT,
            *extremes(modes=[{"gamma": 0.95}], may_iterate=True),
            converging(),
        ],
        {"Mars rover, gamma = 0.9": rover(gamma=0.9), "AB": ab()},
        builds_on=["estimate_model"],
        tolerance=1e-4,
        model=model.certainty_equivalence,
        valid=_is_solvable,
    ),
    _batch_exercise(
        "batch_mc", 8, 0, builds_on=["discounted_returns"], styles=FORWARDS_OR_BACKWARDS
    ),
    _batch_exercise("batch_td", 9, 0.3),
    Exercise(
        reference.sampled_replay,
        8,
        sampling.REPLAY_GROUPS,
        {"AB, one draw": ab(alpha=0.5, n_draws=1, method="td", rng=Rng())},
        builds_on=["incremental_mc", "td0"],
        answers=[reference.sampled_replay, partial(reference.sampled_replay, backwards=True)],
        model=model.sampled_replay,
        styles=FORWARDS_OR_BACKWARDS,
        lecture_repeats=sampling.REPEATS,
    ),
    Exercise(
        reference.sample_episode,
        10,
        sampling.EPISODE_GROUPS,
        {"Mars rover, driving left": sampling.ROVER_DRIVES_LEFT},
        outputs=[Output("episode", "episode")],
        model=model.sample_episode,
    ),
]

ASSIGNMENT = Assignment("prediction", Path(__file__).parent, EXERCISES, mistakes.PREDICTION)
