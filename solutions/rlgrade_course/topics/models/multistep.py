"""Shared models of n-step returns and traces."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from rlgrade.authoring import Undefined, shown, worked
from rlgrade_course.topics import parts
from rlgrade_course.topics.models.common import (
    each_episode,
    start_from,
    td_error,
    td_target,
    transitions_of,
)
from rlgrade_course.topics.parts import Table
from rlgrade_kit import Episode

Episodes = Sequence[Episode]
# The work of weighing every n-step return grows with the cube of the length.
_MOST_STEPS = 45


def n_step_target(
    episode: Episode, t: int, n: int, gamma: float, table: list[float], width: int = 0
) -> float:
    """The n-step return from time t. `table` is V, or with a `width` it is Q, row after row."""

    def value_at(time: int) -> float | None:
        if time < len(episode):
            state, action = episode[time][:2]
            if parts.after_step(state) is None:
                return None
        else:
            last = episode[-1]
            ended = last.next_state is None
            following = parts.after_termination(last, episode) if ended else None
            if following is None:
                return None
            state, action = following, last.action
        if not width:
            return table[state]
        first, action = state * width, parts.bootstrap_action(action, episode[t].action)
        return parts.bootstrap_value(table, first + action, range(first, first + width))

    n_rewards, distance = parts.n_step_shape(n)
    rewards = parts.rewards_ahead(episode, t, n_rewards)
    ahead = [value_at(t + k) for k in range(1, len(rewards))]
    ahead.append(value_at(parts.bootstrap_time(t, distance, len(episode))))
    return parts.bootstrapped(rewards, gamma, t, ahead)


def learn_by_n_steps(episodes: Episodes, start: Table, gamma: float, alpha: float, n: int) -> Table:
    table = start_from(start)
    width = start.shape[1] if start.ndim > 1 else 0
    gamma, alpha = parts.discount(gamma), parts.step_size(alpha)
    for whole in each_episode(episodes):
        episode = list(parts.steps_used(whole))
        bootstrap, old = parts.table_for("bootstrap", table), parts.table_for("old", table)
        times = parts.n_step_times(parts.times_updated(len(episode)), n, len(episode))
        for t in parts.td_order(times):
            state, action = episode[t][:2]
            index = state * width + action if width else state
            target = n_step_target(episode, t, n, gamma, bootstrap, width)
            value = parts.stored["V"](table[index] + alpha * parts.error(target, old[index]))
            table[index] = (
                shown("Q", (state, action), value, t) if width else shown("V", state, value, t)
            )
    return np.reshape(table, start.shape)


def lambda_targets(episode: Episode, v: list[float], gamma: float, lam: float) -> list[float]:
    if len(episode) > _MOST_STEPS:
        raise Undefined
    returns, lam = [], parts.weight_ratio(lam)
    for t in range(len(episode)):
        *shorter, full = (
            n_step_target(episode, t, n, gamma, v) for n in range(1, len(episode) - t + 1)
        )
        terms = [worked((1 - lam) * lam**k) * g for k, g in enumerate(shorter)]
        weight = parts.summed_weight(parts.full_return_weight(lam, len(shorter)), lam, len(episode))
        full = parts.full_return(full, [step.reward for step in episode[t:]], gamma)
        returns.append(sum([*terms, weight * full]))
    return [shown("G", t, parts.stored["G"](g)) for t, g in enumerate(parts.credited(returns))]


def _visit(traces: list[float], state: int, decay: float, t: int, idle: Any) -> None:
    for each, trace in enumerate(traces):
        if each == state or trace:
            trace = parts.visited_trace(trace, decay) if each == state else idle(decay, trace)
            traces[each] = shown("e", each, parts.stored["e"](trace), t)


def eligibility_traces(states: list[int], n_states: int, gamma: float, lam: float) -> list[float]:
    traces = [0.0] * n_states
    for t, state in enumerate(parts.steps_used(states)):
        decay = parts.trace_decay(parts.discount(gamma), lam)
        _visit(traces, parts.trace_of(state), decay, t, parts.listed_idle_trace)
    return [traces[parts.trace_of(state)] for state in range(n_states)]


def backward_view(
    episode: Episode,
    traces: list[float],
    bootstrap: list[float],
    old: list[float],
    gamma: float,
    lam: float,
) -> Iterator[tuple[int, int, float]]:
    """Yield each (time, state, error × trace), worked out only once the one before is used."""
    decay, discount = parts.trace_decay(gamma, lam), parts.error_discount(gamma, lam)
    moves, keeps_error = transitions_of(episode), parts.keeps_error()
    for t, step, following in (moves[i] for i in parts.td_order(range(len(moves)))):
        before = traces.copy()
        _visit(traces, parts.trace_of(step.state), decay, t, parts.used_idle_trace)
        used, error = parts.used_traces(before, traces, decay), None
        for state in parts.eligible(step.state, len(traces)):
            if error is None or not keeps_error:
                target = td_target(step, following, discount, bootstrap)
                error = td_error(target, old[step.state], discount, following is None)
            if trace := used[parts.trace_of(state)]:
                yield t, state, error * trace
