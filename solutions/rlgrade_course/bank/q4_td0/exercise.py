from __future__ import annotations

from typing import Any

import numpy as np

from rlgrade_course.topics.hand_traces import hand_trace
from rlgrade_course.topics.models import prediction
from rlgrade_course.topics.models.prediction import Episodes
from rlgrade_reference import prediction as reference


def model(episodes: Episodes, v: list[float], gamma: float, alpha: float) -> Any:
    return prediction.td0(episodes, np.array(v), gamma, alpha)


EXERCISE = hand_trace("q4_td0", 3, reference.td0, model)
