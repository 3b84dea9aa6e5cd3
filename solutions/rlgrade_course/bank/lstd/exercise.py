"""How `lstd` is tested."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from rlgrade.authoring import (
    Arguments,
    Draw,
    Exercise,
    Group,
    Number,
    Output,
    Undefined,
    extremes,
    is_showing,
    shown,
)
from rlgrade_course.topics import parts
from rlgrade_course.topics.cases.approximation import (
    STATE_FEATURES,
    faint,
    featured_episodes,
    rover,
)
from rlgrade_course.topics.cases.common import episode_groups
from rlgrade_course.topics.cases.lectures import ab
from rlgrade_course.topics.models.common import transitions_of
from rlgrade_course.topics.parts import Table
from rlgrade_kit import Episode
from rlgrade_reference import approximation as reference

# Summing in float32 then keeps four digits.
MOST_CONDITION = 30
_SINGULAR = 1e6


def model(episodes: Sequence[Episode], features: Table, gamma: float, ridge: float) -> Any:
    gamma, width = float(parts.discount(gamma)), features.shape[1]
    moves = [move for episode in parts.episodes_used(episodes) for move in transitions_of(episode)]
    A, b = parts.ridge_matrix(parts.ridge_added(float(ridge), len(moves)), width), np.zeros(width)
    for _, step, following in moves:
        x, x_next = features[step.state], None if following is None else features[following]
        slope = np.array(parts.gradient(x, gamma, x_next))
        A += np.outer(slope, x if x_next is None else x - gamma * x_next)
        b += float(step.reward) * slope
    A = parts.lstd_matrix(A)
    if is_showing():
        for index in np.ndindex(A.shape):
            shown("A", index, float(A[index]))
    if np.linalg.cond(A) > _SINGULAR:
        raise Undefined
    b = np.array([shown("b", i, each) for i, each in enumerate(b.tolist())])
    return [shown("w", i, each) for i, each in enumerate(np.linalg.solve(A, b).tolist())]


def _is_well_conditioned(given: Arguments) -> bool:
    A, _ = reference.lstd_system(*(given[n] for n in ("episodes", "features", "gamma", "ridge")))
    strengths = np.linalg.svd(A, compute_uv=False)
    return bool(max(strengths[0], 1) < MOST_CONDITION * strengths[-1])


def _solvable(**features: Any) -> Draw:
    """The ridge grows until the system is well conditioned. Without one, data are drawn again."""
    draw = featured_episodes(**{"ridge": lambda rng: rng.choice([0.2, 0.5, 1.5]), **features})

    def solvable(rng: Random) -> Arguments:
        drawn = draw(rng)
        while not _is_well_conditioned(drawn):
            drawn = {**drawn, "ridge": 2 * drawn["ridge"]} if drawn["ridge"] > 0.1 else draw(rng)
        return drawn

    return solvable


EXERCISE = Exercise(
    reference.lstd,
    16,
    [
        *episode_groups(_solvable),
        Group("cut-short episodes", [_solvable(cut_short=0.5, unvisited=n) for n in (0, 1)]),
        Group("more features than states", _solvable(width=(5, 6)), 2, 1),
        Group(
            "little or no ridge",
            [_solvable(ridge=r, width=(2, 2)) for r in (0.0, 0.004)],
            2,
            2,
            0.5,
        ),
        faint(_solvable),
        *extremes(_solvable),
    ],
    {"AB, one-hot": ab(features=np.eye(2), ridge=0.0), "Mars rover": rover(ridge=0.5)},
    outputs=[Output("w")],
    tolerance=1e-4,
    model=model,
    valid=_is_well_conditioned,
    types={"features": STATE_FEATURES["features"], "ridge": Number((1.0, 0.5))},
)
