"""How `q_learning` is tested."""

from __future__ import annotations

from rlgrade.authoring import Learner, plays
from rlgrade_course.topics.cases.control import EPSILON_GREEDY, ROVER_DRIVING_LEFT
from rlgrade_course.topics.models.control import q_learning
from rlgrade_reference import control as reference

EXERCISE = Learner(
    reference.q_learning,
    16,
    plays(),
    ROVER_DRIVING_LEFT,
    builds_on=EPSILON_GREEDY,
    model=q_learning,
)
