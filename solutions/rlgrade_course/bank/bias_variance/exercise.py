"""How `bias_variance` is tested."""

from __future__ import annotations

from random import Random

import numpy as np

from rlgrade.authoring import (
    Arguments,
    Draw,
    Exercise,
    Group,
    Output,
    amounts,
    extreme,
    long_run,
    magnitudes,
    shown,
    worked,
)
from rlgrade_course.topics import parts
from rlgrade_course.topics.parts import Table
from rlgrade_reference import multistep as reference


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


def model(estimates: Table, truth: float) -> tuple[float, float, float]:
    values = [worked(each) for each in estimates.tolist()]
    mean = shown("mean", (), sum(values) / len(values))
    bias = shown("bias", (), mean - truth)
    squares = sum(worked((each - mean) ** 2) for each in values)

    def variance(table: str) -> float:
        divisor = parts.variance_divisor(len(values), table)
        return squares / divisor if divisor else np.nan

    spread = shown("variance", (), variance("variance"))
    return bias, spread, shown("mse", (), bias * bias + variance("mse"))


EXERCISE = Exercise(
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
    model=model,
)
