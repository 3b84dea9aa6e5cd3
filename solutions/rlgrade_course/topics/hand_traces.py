"""What the hand traces share. The kit draws each id's numbers."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from rlgrade.authoring import Trace
from rlgrade_course.topics import parts
from rlgrade_course.topics.models import prediction
from rlgrade_course.topics.models.common import set_value, td_target, transitions_of
from rlgrade_course.topics.models.prediction import Episodes
from rlgrade_kit.worksheet.variants import numbers_for
from rlgrade_reference import prediction as reference

# Equal points: any two traces that agree by chance are then under a fifth of a worksheet.
POINTS = 6


def hand_trace(
    name: str,
    size: int,
    right: Callable[..., Any],
    model: Callable[..., Any],
    decimals: int = 2,
) -> Trace:
    return Trace(
        name, POINTS, size, partial(numbers_for, name), right, model, decimals, is_in_kit=True
    )


def fitted_values(episodes: Episodes, n_states: int, gamma: float) -> Any:
    return reference.certainty_equivalence(episodes, n_states, 1, gamma)


def batch_limit(episodes: Episodes, n_states: int, gamma: float, is_monte_carlo: bool) -> Any:
    """What batch MC or batch TD converges to: each value is the mean of its targets.

    All the episodes end in one state, so TD works that one out first.
    """
    if parts.averages_returns(is_monte_carlo):
        return prediction.every_visit_mc(episodes, n_states, gamma)
    v, gamma = [0.0] * n_states, parts.discount(gamma)
    moves = [move for episode in episodes for move in transitions_of(episode)]
    for state in sorted(range(n_states), key=lambda each: each != episodes[0][-1].state):
        targets = [td_target(s, after, gamma, v) for _, s, after in moves if s.state == state]
        set_value(v, state, parts.mean_return(targets, len(episodes)))
    return v
