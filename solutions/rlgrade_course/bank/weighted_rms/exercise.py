"""How `weighted_rms` is tested."""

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
from rlgrade_course.topics.cases.multistep import MAZE_V
from rlgrade_course.topics.parts import Table
from rlgrade_reference import multistep as reference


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


def model(v: Table, truth: Table, weights: Table) -> float:
    terms = [
        worked(w) * (a - b) ** 2 for a, b, w in zip(v.tolist(), truth.tolist(), weights.tolist())
    ]
    mean_square = sum(terms) / sum(map(worked, weights.tolist()))
    shown("rms", (), f"the root of {getattr(mean_square, 'formula', '') or mean_square}")
    return float(np.sqrt(mean_square))


EXERCISE = Exercise(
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
    {"Maze, from zeros": {"v": np.zeros(12), "truth": MAZE_V, "weights": np.ones(12)}},
    outputs=[Output("rms", "number")],
    model=model,
    valid=lambda given: given["weights"].min() >= 0 and given["weights"].sum() > 0,
)
