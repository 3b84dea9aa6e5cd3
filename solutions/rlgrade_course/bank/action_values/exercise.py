"""How `action_values` is tested."""

from __future__ import annotations

from rlgrade.authoring import Output, shown
from rlgrade_course.topics import parts
from rlgrade_course.topics.cases.planning import (
    BIGGER_MAZE,
    discounted_exercise,
    model_extremes,
    model_groups,
    of_world,
)
from rlgrade_course.topics.models.planning import backups_of
from rlgrade_course.topics.parts import Table
from rlgrade_kit.worlds import mars_rover
from rlgrade_reference import planning as reference


def model(P: Table, R: Table, v: Table, gamma: float) -> list[list[float]]:
    model = backups_of(P, R, gamma)
    return [
        [shown("Q", (s, a), parts.stored["V"](q)) for a, q in enumerate(model.q(s, v.tolist()))]
        for s in range(len(v))
    ]


EXERCISE = discounted_exercise(
    reference.action_values,
    14,
    [*model_groups(), *model_extremes(), BIGGER_MAZE],
    {"Mars rover": of_world(mars_rover())},
    outputs=[Output("Q")],
    model=model,
)
