"""Mistakes with features and weights."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from rlgrade.authoring import Mistake
from rlgrade_course.topics import parts as p


def _through_the_target(
    _: Any, x: Sequence[float], gamma: float, x_next: Sequence[float] | None
) -> Sequence[float]:
    return x if x_next is None else [a - gamma * b for a, b in zip(x, x_next)]


MISTAKES = (
    Mistake(
        "full-gradient",
        "differentiates the target too; a semi-gradient treats it as a constant.",
        {p.gradient: _through_the_target},
    ),
    Mistake(
        "gradient-left-out",
        "adds the error to every weight alike; each moves in proportion to its feature.",
        {p.gradient: lambda right, x, gamma, x_next: [1.0] * len(x)},
    ),
    Mistake(
        "ridge-not-once",
        "does not add ridge × I to the matrix exactly once.",
        {p.ridge_added: lambda right, ridge, n_steps: 0.0},
        {p.ridge_added: lambda right, ridge, n_steps: ridge * n_steps},
        severity="slip",
        rare=[
            {p.ridge_added: lambda right, ridge, n_steps: 1 + ridge},
            {p.ridge_matrix: lambda right, ridge, width: np.full((width, width), ridge)},
            {p.ridge_matrix: lambda right, ridge, width: np.eye(width) + ridge},
        ],
    ),
    Mistake(
        "always-double",
        "lets the online network pick the action even when `double` is false.",
        {p.dqn_picker: lambda right, is_double: True},
        severity="slip",
    ),
    Mistake(
        "agents-share-state",
        "keeps its weights where all agents share them; each needs its own, on `self`.",
        {p.weights_holder: lambda right, agent: type(agent)},
        severity="slip",
    ),
)
