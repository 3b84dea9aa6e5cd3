"""How `epsilon_greedy_policy` is tested."""

from __future__ import annotations

import numpy as np

from rlgrade.authoring import Exercise, Group, Number, Output, best_in, extreme, shown
from rlgrade_course.topics import parts
from rlgrade_course.topics.cases.control import SMALL_VALUES, tables
from rlgrade_course.topics.parts import Table
from rlgrade_reference import control as reference


def model(q: Table, epsilon: float) -> list[list[list[float]]]:
    policy = []
    for state, row in enumerate(q.tolist()):
        best = best_in(parts.searched(row))
        rows = [parts.listed_chances(a, len(row), epsilon) for a in best]
        rows = parts.tied_rows(rows, best, epsilon)
        policy.append(rows)
        if len(best) == 1:
            for action, chance in enumerate(rows[0]):
                shown("policy", (state, action), chance)
        shown("the sum of policy", state, sum(map(float, rows[0])))
    return policy


EXERCISE = Exercise(
    reference.epsilon_greedy_policy,
    8,
    [
        Group("one best action", [tables(2), tables(3, 4), tables(5, 2)], 6, 3, 2),
        Group("ties", [tables(lead=0.0), tables(q=np.zeros((2, 4)))]),
        Group("values below 0", tables(rewards_between=(-3, -1)), 2, 1, 0.5),
        Group("epsilon = 0 or 1", [tables(epsilon=0.0), tables(epsilon=1.0)], 2, 2, 0.5),
        Group("one state", tables(states=1), 2, 1, 0.25),
        extreme("narrow leads", tables(lead=0.001, epsilon=0.004)),
        extreme("small numbers", tables(q=SMALL_VALUES)),
        extreme("large tables", tables(states=110), tables(q=np.arange(110.0)[None])),
        extreme(
            "large numbers", *(tables(rewards_between=r) for r in [(1, 3), (-30, -11)]), unit=1e3
        ),
    ],
    {"Two actions, epsilon = 0.5": {"q": np.array([[1.0, 0.0]]), "epsilon": 0.5}},
    outputs=[Output("policy", "chances")],
    answers=[model],
    model=model,
    valid=lambda given: given["q"].shape[1] > 1,
    types={"epsilon": Number((0.5,))},
)
