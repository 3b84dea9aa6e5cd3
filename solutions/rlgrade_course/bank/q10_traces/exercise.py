from __future__ import annotations

from rlgrade_course.topics.hand_traces import hand_trace
from rlgrade_course.topics.models import multistep
from rlgrade_reference import multistep as reference


def model(states: list[int], n_states: int, gamma: float, lam: float) -> list[float]:
    """As plain floats γ and λ show in the working as their product, which is worked out once."""
    return multistep.eligibility_traces(states, n_states, float(gamma), float(lam))


EXERCISE = hand_trace("q10_traces", 5, reference.eligibility_traces, model, decimals=4)
