"""The hand traces. The reference decides what is right; the kit draws each id's numbers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from rlgrade.authoring import Trace
from rlgrade_course.models import prediction as prediction_model
from rlgrade_course.worksheet import models
from rlgrade_kit import Episode
from rlgrade_kit.worksheet.variants import Action, numbers_for
from rlgrade_reference import multistep, planning, prediction

# Equal points: any two traces that agree by chance are then under a fifth of the eleven.
POINTS = 6


def _certainty_equivalence(episodes: Sequence[Episode], n_states: int, gamma: float) -> Any:
    return prediction.certainty_equivalence(episodes, n_states, 1, gamma)


def _n_step_returns(episode: Episode, v: list[float], gamma: float, n: int) -> Any:
    """With α = 1 a value becomes its target, and no state is visited twice."""
    return multistep.n_step_td([episode], v, gamma, 1.0, n)[[step.state for step in episode]]


def _sweep(actions: Sequence[Sequence[Action]], v: list[float], gamma: float) -> Any:
    P = [[np.eye(len(v))[list(each.next_states)].mean(axis=0) for each in row] for row in actions]
    R = [[each.reward for each in row] for row in actions]
    return planning.action_values(np.array(P), R, v, gamma).max(axis=1)


def _trace(
    name: str,
    size: int,
    reference: Callable[..., Any],
    model: Callable[..., Any],
    decimals: int = 2,
) -> Trace:
    return Trace(
        name, POINTS, size, partial(numbers_for, name), reference, model, decimals, is_in_kit=True
    )


TRACES = [
    _trace("q1_returns", 4, prediction.discounted_returns, prediction_model.discounted_returns),
    _trace("q2_first_visit", 3, prediction.first_visit_mc, prediction_model.first_visit_mc),
    _trace("q3_every_visit", 3, prediction.every_visit_mc, prediction_model.every_visit_mc),
    _trace("q4_td0", 3, prediction.td0, models.td0),
    _trace("q5_certainty", 3, _certainty_equivalence, models.certainty_equivalence),
    _trace("q6_batch_mc", 3, prediction.every_visit_mc, models.batch_mc_limit),
    _trace("q7_batch_td", 3, _certainty_equivalence, models.batch_td_limit),
    _trace("q8_n_step", 4, _n_step_returns, models.n_step_returns),
    _trace("q9_lambda", 3, multistep.lambda_returns, models.lambda_returns),
    _trace("q10_traces", 5, multistep.eligibility_traces, models.traces, 4),
    _trace("q11_sweep", 3, _sweep, models.sweep),
]
