"""Cases for n-step returns and traces."""

from __future__ import annotations

from typing import Any

from rlgrade.authoring import (
    Arguments,
    Convergence,
    Draw,
    Group,
    episodes,
    extremes,
    long_episode,
    long_run,
)
from rlgrade_course.topics.cases.common import between, converging, episode_groups
from rlgrade_kit.worlds import two_exit_maze
from rlgrade_reference import exact


def small_steps(**features: Any) -> Draw:
    """Episodes with a small alpha. With a large one, traces blow up values and their rounding."""
    return episodes(**{"alpha": lambda rng: rng.choice([0.1, 0.15, 0.2]), **features})


def converging_slowly(to_q: bool = False, **fixed: Any) -> Convergence:
    """A test of convergence for a constant step size, which is made smaller for more data."""

    def extra(given: Arguments) -> Arguments:
        return {"alpha": round((1 + to_q) * 1.5 / len(given["episodes"]) ** 0.75, 4), **fixed}

    return converging(extra, to_q, spread=2.5)


def n_step_groups(to_q: bool) -> list[Group | Convergence]:
    return [
        *episode_groups(),
        Group("n = 1", episodes(n=1), cases=2, public=1, weight=0.5),
        Group("episodes longer than n", episodes(count=(1, 2), length=(5, 7), n=between(2, 4))),
        Group("episodes of n steps or fewer", episodes(count=(3, 4), length=(2, 4), n=4)),
        long_run("a large n", long_episode(n=between(102, 108), alpha=0.1)),
        *extremes(),
        converging_slowly(to_q, n=3),
    ]


MAZE = two_exit_maze()
MAZE_V = exact.state_values(MAZE).round(4)
# Traces that are kept as integers are lost at once, unless they do not decay.
_NO_DECAY = small_steps(lam=1.0, gamma=1.0, length=(3, 4))
LAMBDA_ENDS = Group(
    "lambda = 0 or 1", [small_steps(lam=0.0), small_steps(lam=1.0), _NO_DECAY], public=3, weight=0.5
)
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
