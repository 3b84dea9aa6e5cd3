"""How `semi_gradient_sarsa` is tested."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlgrade.authoring import Learner, Output, plays, worlds
from rlgrade_course.topics.cases.approximation import PAIR_FEATURES, faint, featured
from rlgrade_course.topics.cases.control import rover_driving_left
from rlgrade_course.topics.models.control import td_control
from rlgrade_course.topics.models.values import LinearValues
from rlgrade_course.topics.parts import Table
from rlgrade_reference import approximation as reference


def model(env: Any, features: Table, w0: Table, *rest: Any) -> Any:
    return td_control("taken", env, LinearValues(features, w0), *rest)


_draw = featured(worlds, by_pair=True)

EXERCISE = Learner(
    reference.semi_gradient_sarsa,
    20,
    [*plays(_draw), faint(_draw)],
    {
        "Mars rover, driving left": rover_driving_left(
            features=np.array([np.eye(2)] * 7), w0=np.array([0.0, -1.0]), n_episodes=1
        )
    },
    outputs=[Output("w")],
    model=model,
    types=PAIR_FEATURES,
)
