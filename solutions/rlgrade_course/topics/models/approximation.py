"""Prediction with features, from parts. A state is treated as having one action."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rlgrade.authoring import numbered
from rlgrade_course.topics import parts
from rlgrade_course.topics.models.common import transitions_of, visit_returns
from rlgrade_course.topics.models.values import LinearValues
from rlgrade_course.topics.parts import Table
from rlgrade_kit import Episode


def gradient_mc(
    episodes: Sequence[Episode], features: Table, w0: Table, gamma: float, alpha: float
) -> Any:
    v = LinearValues(features[:, None], w0)
    for visits in visit_returns(episodes, parts.discount(gamma), first_visit=False):
        for t, step, g in (visits[i] for i in parts.mc_order(range(len(visits)))):
            v.move((step.state, 0), g, alpha, gamma, None, t)
    return v.result


def semi_gradient_td(
    episodes: Sequence[Episode], features: Table, w0: Table, gamma: float, alpha: float
) -> Any:
    v, gamma = LinearValues(features[:, None], w0), parts.discount(gamma)
    for episode in numbered("episode", episodes):
        moves = transitions_of(episode)
        for t, step, following in (moves[i] for i in parts.td_order(range(len(moves)))):
            value = None if following is None else v.row(following)[0]
            after = None if following is None else (following, 0)
            v.move((step.state, 0), parts.backup(step.reward, gamma, value), alpha, gamma, after, t)
    return v.result
