from __future__ import annotations

from typing import Any

from rlgrade.authoring import shown
from rlgrade_course.topics import parts
from rlgrade_course.topics.hand_traces import hand_trace
from rlgrade_course.topics.models import multistep
from rlgrade_kit import Episode
from rlgrade_reference import multistep as reference


def right(episode: Episode, v: list[float], gamma: float, n: int) -> Any:
    """With α = 1 a value becomes its target, and no state is visited twice."""
    return reference.n_step_td([episode], v, gamma, 1.0, n)[[step.state for step in episode]]


def model(episode: Episode, v: list[float], gamma: float, n: int) -> list[float]:
    gamma = parts.discount(gamma)
    targets = [multistep.n_step_target(episode, t, n, gamma, v) for t in range(len(episode))]
    return [shown("G", t, g) for t, g in enumerate(parts.credited(targets))]


EXERCISE = hand_trace("q8_n_step", 4, right, model)
