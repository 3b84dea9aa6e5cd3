"""How `greedy_policy` is tested."""

from __future__ import annotations

from random import Random

import numpy as np

from rlgrade.authoring import Arguments, Draw, Exercise, Group, Output, amounts, extreme
from rlgrade_course.topics.cases.multistep import MAZE, MAZE_V
from rlgrade_course.topics.leeway import best_actions
from rlgrade_course.topics.models.planning import greedy_actions
from rlgrade_course.topics.parts import Table
from rlgrade_reference import multistep as reference
from rlgrade_reference import planning

_MAZE_Q = planning.action_values(MAZE.P, MAZE.R, MAZE_V, MAZE.gamma).round(4)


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


def model(q: Table) -> Table:
    return greedy_actions(q)


EXERCISE = Exercise(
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
    model=model,
)
