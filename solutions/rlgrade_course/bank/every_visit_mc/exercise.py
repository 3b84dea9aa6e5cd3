"""How `every_visit_mc` is tested."""

from __future__ import annotations

from rlgrade.authoring import Exercise, extremes
from rlgrade_course.topics.cases.common import converging, episode_groups
from rlgrade_course.topics.cases.prediction import MC_LECTURE
from rlgrade_course.topics.models.prediction import every_visit_mc
from rlgrade_reference import prediction as reference

EXERCISE = Exercise(
    reference.every_visit_mc,
    8,
    [*episode_groups(), *extremes(), converging()],
    MC_LECTURE,
    builds_on=["discounted_returns"],
    model=every_visit_mc,
)
