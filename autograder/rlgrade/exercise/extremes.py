"""Groups that a cap, a clip, a rounding or a cut-off fails, though ordinary cases pass it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rlgrade.exercise.draws import episodes
from rlgrade.exercise.groups import Arguments, Draw, Group
from rlgrade_core.values.inputs import Inputs

# Values stay within what float16 holds, and far inside a stand-in for infinity such as 1e9.
LARGE, SMALL, TINY = 1e3, 1e-3, 1e-6
GAINS, LOSSES = (1.0, 3.0), (-3.0, -1.0)
# Large ones of these are below -9999, from which searches for the best value often start.
DEEP_LOSSES = (-30.0, -11.0)
# Over hundreds of updates float32 drifts by more than the usual tolerance.
LONG_RUN_TOLERANCE = 1e-4
# More sweeps or steps than a cap at a round number, up to 1,000, allows.
PAST_ROUND_CAPS = 1100
# Rewards of one sign cannot cancel out, which would leave float32 only its noise to compare. With a
# small step size, the first updates still show at the end.
_SLOW = {"count": (1, 1), "rewards_between": GAINS, "alpha": 0.004}


def extreme(name: str, *draws: Draw, **options: Any) -> Group:
    """One hidden and one public case from each draw."""
    options = {"cases": len(draws), "public": len(draws), "weight": 0.25, **options}
    return Group(name, draws, extreme=True, **options)


def long_run(name: str, *draws: Draw, **options: Any) -> Group:
    return extreme(name, *draws, tolerance=LONG_RUN_TOLERANCE, heavy=True, **options)


def long_episode(draw: Callable[..., Draw] = episodes, **features: Any) -> Draw:
    """About 140 steps, so that recursion, or work that grows with the cube of the length, is safe.

    Its last state is first visited after step 100.
    """
    shape = {"length": (5, 5), "visited": (5, 5), "revisits": False, "stays": (26, 28)}
    return draw(**{**_SLOW, **shape, "gamma": 0.99, "lam": 0.99, **features})


def round_rewards(*draws: Callable[..., Draw]) -> Group:
    """Rewards such as 1 and -100 that end nothing. The `draws` take the keywords of `episodes`."""
    shape = {"count": (1, 1), "length": (2, 3), "round_rewards": True, "alpha": 0.2}
    return extreme("round rewards", *(draw(**shape) for draw in draws), public=1)


def magnitudes(*draws: Callable[..., Draw], may_iterate: bool = False) -> list[Group]:
    """Large and tiny numbers, from each of `draws`, which take `rewards_between`.

    A function that `may_iterate` until the change is below 1e-6 is asked for no more than that.
    """
    gains, losses = ([draw(rewards_between=each) for draw in draws] for each in (GAINS, LOSSES))

    def small(draw: Draw) -> Draw:
        return lambda rng: Inputs.of(draw(rng)).scaled(SMALL)

    return [
        extreme("large numbers", *gains, *losses, unit=LARGE),
        extreme("small numbers", *map(small, gains))
        if may_iterate
        else extreme("tiny numbers", *gains, unit=TINY),
    ]


def extremes(
    draw: Callable[..., Draw] = episodes,
    modes: Sequence[Arguments] = ({},),
    may_iterate: bool = False,
) -> list[Group]:
    """For a function of episodes: long ones, many visits, and round, large and tiny numbers.

    `draw` takes the keywords of `episodes`. Each of the `modes` holds more of them, and is tried in
    every hidden group. To save time, the self-check's long cases have only the first.
    """

    def in_mode(mode: Arguments) -> Callable[..., Draw]:
        return lambda **features: draw(**{**features, **mode})

    draws = list(map(in_mode, modes))
    return [
        long_run("long episodes", *map(long_episode, draws), public=1),
        long_run(
            "many visits", *(x(length=(3, 3), often=(130, 140), **_SLOW) for x in draws), public=1
        ),
        round_rewards(*draws),
        *magnitudes(*draws, may_iterate=may_iterate),
    ]
