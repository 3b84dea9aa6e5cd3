"""Prediction with features, from parts. A state is treated as having one action."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rlgrade_course.topics import parts
from rlgrade_course.topics.models.common import (
    each_episode,
    gathered_episodes,
    transitions_of,
    visit_returns,
)
from rlgrade_course.topics.models.values import LinearValues
from rlgrade_course.topics.parts import Table
from rlgrade_kit import Episode


def gradient_mc(
    episodes: Sequence[Episode], features: Table, w0: Table, gamma: float, alpha: float
) -> Any:
    v = LinearValues(features[:, None], w0)
    used = gathered_episodes(parts.episodes_used(episodes))
    for visits in visit_returns(used, parts.discount(gamma), first_visit=False):
        for t, step, g in (visits[i] for i in parts.mc_order(range(len(visits)))):
            v.add((step.state, 0), parts.error(g, v.value((step.state, 0))), alpha, gamma, None, t)
    return v.result


def semi_gradient_td(
    episodes: Sequence[Episode], features: Table, w0: Table, gamma: float, alpha: float
) -> Any:
    v, gamma = LinearValues(features[:, None], w0), parts.discount(gamma)
    is_afresh = parts.reads_old_value_afresh()
    for episode in each_episode(episodes):
        bootstrap, olds = v.read_for("bootstrap"), v.read_for("old")
        moves, value = transitions_of(episode), None
        for t, step, following in (moves[i] for i in parts.td_order(range(len(moves)))):
            pair, after = (step.state, 0), None if following is None else (following, 0)
            old = olds.value(pair) if is_afresh or value is None else value
            value = None if after is None else bootstrap.value(after)
            v.move(pair, parts.backup(step.reward, gamma, value), alpha, gamma, after, t, old)
    return v.result
