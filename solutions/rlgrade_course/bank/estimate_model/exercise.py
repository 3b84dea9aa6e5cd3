"""How `estimate_model` is tested."""

from __future__ import annotations

from rlgrade.authoring import Exercise, Output, extremes
from rlgrade_course.topics.cases.common import episode_groups
from rlgrade_course.topics.cases.lectures import ab, rover
from rlgrade_course.topics.cases.prediction import CUT_SHORT, SAME_PAIR_OFTEN
from rlgrade_course.topics.models.prediction import estimate_model
from rlgrade_reference import prediction as reference

EXERCISE = Exercise(
    reference.estimate_model,
    9,
    [
        *(g for g in episode_groups() if "gamma" not in g.name),
        SAME_PAIR_OFTEN,
        CUT_SHORT,
        *extremes(),
    ],
    {"Mars rover": rover(), "AB": ab()},
    outputs=[Output("counts"), Output("P", "transitions"), Output("R")],
    model=estimate_model,
)
