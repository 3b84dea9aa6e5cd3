from __future__ import annotations

from typing import Any

from rlgrade_course.topics import parts
from rlgrade_course.topics.hand_traces import fitted_values, hand_trace
from rlgrade_course.topics.models import prediction
from rlgrade_course.topics.models.prediction import Episodes


def model(episodes: Episodes, n_states: int, gamma: float) -> Any:
    if parts.averages_returns(False):
        return prediction.every_visit_mc(episodes, n_states, gamma)
    return prediction.certainty_equivalence(episodes, n_states, 1, gamma)


EXERCISE = hand_trace("q5_certainty", 3, fitted_values, model)
