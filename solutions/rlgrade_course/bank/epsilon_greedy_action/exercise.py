"""How `epsilon_greedy_action` is tested."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlgrade.authoring import Draw, Exercise, Group, Index, Output, Rng, extreme
from rlgrade_course.topics import parts
from rlgrade_course.topics.cases.control import SMALL_VALUES, tables
from rlgrade_course.topics.models.values import act
from rlgrade_course.topics.parts import Table
from rlgrade_reference import control as reference

# Enough to see an error of 0.05 in any chance.
WATCHED_REPEATS = 5600


def model(q: Table, state: int, epsilon: float, rng: Any) -> int:
    return act(parts.generator(rng), epsilon, q[state].tolist())


def _named(answer: list[Any]) -> list[str]:
    return [f"action {answer[0]:g}"]


def _greedy(actions: int = 3, **features: Any) -> list[Draw]:
    return [tables(actions, worst=each, epsilon=0.0, **features) for each in (0, actions - 1)]


EXERCISE = Exercise(
    reference.epsilon_greedy_action,
    8,
    [
        Group("the best action", [*_greedy(2), *_greedy(3), *_greedy(5)], 6, 4, 2),
        Group("values below 0", _greedy(rewards_between=(-30, -11)), 2, 1, 0.5),
        Group("ties", [*_greedy(4, lead=0.0), tables(q=np.zeros((3, 2)))], 3, 3, 0.5, 30),
        Group("exploring", tables(epsilon=0.8), 1, 1, 1, 400),
        Group("epsilon = 1", tables(4, worst=2, epsilon=1.0), 1, 1, 0.5, 200),
        Group("each action's chance", tables(epsilon=0.3), 1, 0, 2, WATCHED_REPEATS, _named),
        extreme("small numbers", tables(q=SMALL_VALUES, epsilon=0.0)),
        extreme("narrow leads", *_greedy(4, lead=0.001)),
        extreme(
            "large numbers",
            *_greedy(5, rewards_between=(1, 3)),
            *_greedy(5, rewards_between=(-30, -11)),
            unit=1e3,
        ),
    ],
    {
        "Two actions, epsilon = 0.5": {
            "q": np.array([[0.0, 1.0], [1.0, 0.0]]),
            "state": 1,
            "epsilon": 0.5,
            "rng": Rng(),
        }
    },
    outputs=[Output("action", "action")],
    builds_on=["epsilon_greedy_policy"],
    answers=[model],
    model=model,
    lecture_repeats=400,
    valid=lambda given: given["q"].shape[1] > 1,
    types={"state": Index()},
)
