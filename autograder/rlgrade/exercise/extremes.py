"""Groups of extreme cases, which catch caps, clips and rounding that ordinary cases let pass."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rlgrade.exercise.draws import episodes
from rlgrade.exercise.groups import Arguments, Draw, Group
from rlgrade_core.values.inputs import Inputs

# Units for a group's rewards and values. Large values stay within what float16 holds, and far
# below a stand-in for infinity such as 1e9.
LARGE, SMALL, TINY = 1e3, 1e-3, 1e-6
# Ranges for `rewards_between` that have one sign.
GAINS, LOSSES = (1.0, 3.0), (-3.0, -1.0)
# Times LARGE, these are below -9999, from which searches for the best value often start.
DEEP_LOSSES = (-30.0, -11.0)
# Over hundreds of updates float32 drifts by more than the usual tolerance.
LONG_RUN_TOLERANCE = 1e-4
# More sweeps or steps than a cap at a round number, up to 1,000, allows.
PAST_ROUND_CAPS = 1100
# Rewards of one sign cannot cancel out, which would leave float32 only its noise to compare. With a
# small step size, the first updates still show at the end.
_SLOW = {"count": (1, 1), "rewards_between": GAINS, "alpha": 0.004}


def extreme(name: str, *draws: Draw, **options: Any) -> Group:
    """A `Group` of extreme cases: one hidden and one public case from each draw, with weight 0.25.

        extreme("large numbers", episodes(rewards_between=GAINS), unit=LARGE)

    `options` are keywords of `Group`, and override these defaults.
    """
    options = {"cases": len(draws), "public": len(draws), "weight": 0.25, **options}
    return Group(name, draws, extreme=True, **options)


def long_run(name: str, *draws: Draw, **options: Any) -> Group:
    """An `extreme` group for cases of many updates, with a tolerance that allows for float32."""
    return extreme(name, *draws, tolerance=LONG_RUN_TOLERANCE, heavy=True, **options)


def long_episode(draw: Callable[..., Draw] = episodes, **features: Any) -> Draw:
    """A draw of one episode of about 140 steps, whose last state is first visited after step 100.

    That is past a cap of 100 steps, yet safe for recursion, and for work that grows with the cube
    of the length. `draw` takes the keywords of `episodes`, and `features` are more of them.
    """
    shape = {"length": (5, 5), "visited": (5, 5), "revisits": False, "stays": (26, 28)}
    return draw(**{**_SLOW, **shape, "gamma": 0.99, "lam": 0.99, **features})


def round_rewards(*draws: Callable[..., Draw]) -> Group:
    """A group that catches code which takes a reward such as 1 or -100 for an episode's end.

    Each of the `draws` is `episodes`, or a function that takes its keywords.
    """
    shape = {"count": (1, 1), "length": (2, 3), "round_rewards": True, "alpha": 0.2}
    return extreme("round rewards", *(draw(**shape) for draw in draws), public=1)


def magnitudes(*draws: Callable[..., Draw], may_iterate: bool = False) -> list[Group]:
    """Two groups, of large and of tiny numbers, which catch clipping and rounding.

    Each of the `draws` is a function that takes `rewards_between` and returns a draw. Set
    `may_iterate` if right code may iterate until the change is below 1e-6: it then gets small
    numbers in place of tiny ones, and is asked for no more accuracy than that.
    """
    gains, losses = ([draw(rewards_between=each) for draw in draws] for each in (GAINS, LOSSES))

    def small(draw: Draw) -> Draw:
        return lambda rng: Inputs.of(draw(rng)).scaled(SMALL)

    large = extreme("large numbers", *gains, *losses, unit=LARGE)
    if may_iterate:
        return [large, extreme("small numbers", *map(small, gains))]
    return [large, extreme("tiny numbers", *gains, unit=TINY)]


def extremes(
    draw: Callable[..., Draw] = episodes,
    modes: Sequence[Arguments] = ({},),
    may_iterate: bool = False,
) -> list[Group]:
    """The usual extreme groups for a function of episodes.

        groups = [Group("revisits", episodes()), *extremes()]

    They have long episodes, many visits, round rewards, and large and tiny numbers.

    Args:
        draw: `episodes`, or a function that takes its keywords.
        modes: Sets of further keywords, such as `[{"alpha": None}, {}]`. Each is tried in every
            hidden group. To save time, the self-check's long cases have only the first.
        may_iterate: As for `magnitudes`.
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
