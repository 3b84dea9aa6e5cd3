"""How `expected_sarsa` is tested."""

from __future__ import annotations

from rlgrade.authoring import Learner, plays
from rlgrade_course.topics.cases.control import EPSILON_GREEDY, ROVER_DRIVING_LEFT
from rlgrade_course.topics.models.control import expected_sarsa
from rlgrade_reference import control as reference

EXERCISE = Learner(
    reference.expected_sarsa,
    12,
    plays(),
    ROVER_DRIVING_LEFT,
    builds_on=EPSILON_GREEDY,
    model=expected_sarsa,
)
