"""The functions of `multistep`, from parts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from rlgrade.authoring import numbered, shown, worked
from rlgrade_course.leeway import best_actions
from rlgrade_course.models import parts
from rlgrade_course.models.common import (
    apply_increments,
    mean_returns,
    set_value,
    start_from,
    td_target,
    transitions_of,
)
from rlgrade_course.models.parts import Table
from rlgrade_kit import Episode

Episodes = Sequence[Episode]


def n_step_target(
    episode: Episode, t: int, n: int, gamma: float, table: list[float], width: int = 0
) -> float:
    """`table` is V, or with a `width` it is Q, row after row."""

    def value_at(time: int) -> float | None:
        if time < len(episode):
            state, action = episode[time][:2]
        else:
            last = episode[-1]
            ended = last.next_state is None
            following = parts.after_termination(last, episode) if ended else None
            if following is None:
                return None
            state, action = following, last.action
        if not width:
            return table[state]
        first = state * width
        return parts.bootstrap_value(table, first + action, range(first, first + width))

    n_rewards, distance = parts.n_step_shape(n)
    rewards = [step.reward for step in episode[t : t + n_rewards]]
    ahead = [value_at(t + k) for k in range(1, len(rewards))] + [value_at(t + distance)]
    return parts.bootstrapped(rewards, gamma, t, ahead)


def _n_step(episodes: Episodes, start: Table, gamma: float, alpha: float, n: int) -> Table:
    table = start_from(start)
    width = start.shape[1] if start.ndim > 1 else 0
    gamma = parts.discount(gamma)
    for whole in numbered("episode", episodes):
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


def n_step_td(episodes: Episodes, v0: Table, gamma: float, alpha: float, n: int) -> Table:
    return _n_step(episodes, v0, gamma, alpha, n)


def n_step_q(episodes: Episodes, q0: Table, gamma: float, alpha: float, n: int) -> Table:
    return _n_step(episodes, q0, gamma, alpha, n)


def _lambda_returns(episode: Episode, v: list[float], gamma: float, lam: float) -> list[float]:
    returns = []
    for t in range(len(episode)):
        *shorter, full = (
            n_step_target(episode, t, n, gamma, v) for n in range(1, len(episode) - t + 1)
        )
        terms = [worked((1 - lam) * lam**k) * g for k, g in enumerate(shorter)]
        returns.append(sum([*terms, parts.full_return_weight(lam, len(shorter)) * full]))
    return [shown("G", t, parts.stored["G"](g)) for t, g in enumerate(parts.credited(returns))]


def lambda_returns(episode: Episode, v: Table, gamma: float, lam: float) -> list[float]:
    return _lambda_returns(episode, v.tolist(), parts.discount(gamma), lam)


def _visit(traces: list[float], state: int, decay: float, t: int) -> None:
    for each, trace in enumerate(traces):
        if each == state or trace:
            trace = parts.visited_trace(trace, decay) if each == state else decay * trace
            traces[each] = shown("e", each, parts.stored["e"](trace), t)


def eligibility_traces(states: list[int], n_states: int, gamma: float, lam: float) -> list[float]:
    traces = [0.0] * n_states
    for t, state in enumerate(parts.steps_used(states)):
        _visit(traces, state, parts.trace_decay(parts.discount(gamma), lam), t)
    return traces


def _backward_view(
    episode: Episode,
    traces: list[float],
    bootstrap: list[float],
    old: list[float],
    gamma: float,
    lam: float,
) -> Iterator[tuple[int, int, float]]:
    """(time, state, error × trace), each worked out only after the one before has been used."""
    for t, step, following in transitions_of(episode):
        _visit(traces, step.state, parts.trace_decay(gamma, lam), t)
        error = parts.error(td_target(step, following, gamma, bootstrap), old[step.state])
        for state in parts.eligible(step.state, len(traces)):
            if traces[state]:
                yield t, state, error * traces[state]


def td_lambda(episodes: Episodes, v0: Table, gamma: float, alpha: float, lam: float) -> list[float]:
    v, gamma = start_from(v0), parts.discount(gamma)
    traces = [0.0] * len(v)
    for episode in numbered("episode", episodes):
        traces = parts.traces_for_episode(traces)
        bootstrap, old = parts.table_for("bootstrap", v), parts.table_for("old", v)
        for t, state, error in _backward_view(episode, traces, bootstrap, old, gamma, lam):
            set_value(v, state, v[state] + alpha * error, t)
    return v


def _forward_view(
    episode: Episode, v: list[float], gamma: float, lam: float
) -> Iterator[tuple[int, int, float]]:
    steps = list(parts.steps_used(episode))
    targets = _lambda_returns(steps, v, gamma, lam)
    for t in parts.times_updated(len(steps)):
        yield t, steps[t].state, parts.error(targets[t], v[steps[t].state])


def offline_lambda(
    episodes: Episodes, v0: Table, gamma: float, alpha: float, lam: float
) -> list[float]:
    v, gamma = start_from(v0), parts.discount(gamma)
    traces = [0.0] * len(v)
    for episode in numbered("episode", episodes):
        reads = parts.batch_reads(v)
        if parts.uses_traces():
            traces = parts.traces_for_episode(traces)
            errors = _backward_view(episode, traces, reads, reads, gamma, lam)
        else:
            errors = _forward_view(episode, reads, gamma, lam)
        states = [step.state for step in episode]
        apply_increments(v, reads, ((s, alpha * error) for _, s, error in errors), states, 1)
    return v


def mc_q(episodes: Episodes, n_states: int, n_actions: int, gamma: float) -> Table:
    pairs = list(np.ndindex(n_states, n_actions))
    return np.reshape(mean_returns(episodes, pairs, gamma, first_visit=True), (n_states, n_actions))


def greedy_policy(q: Table) -> Table:
    for state, row in enumerate(q.tolist()):
        shown("actions", state, f"the place of the largest of {row}")
    return best_actions(q)


def bias_variance(estimates: Table, truth: float) -> tuple[float, float, float]:
    values = [worked(each) for each in estimates.tolist()]
    mean = shown("mean", (), sum(values) / len(values))
    bias = shown("bias", (), mean - truth)
    squares = sum(worked((each - mean) ** 2) for each in values)

    def variance(table: str) -> float:
        divisor = parts.variance_divisor(len(values), table)
        return squares / divisor if divisor else np.nan

    spread = shown("variance", (), variance("variance"))
    return bias, spread, shown("mse", (), bias * bias + variance("mse"))


def weighted_rms(v: Table, truth: Table, weights: Table) -> float:
    terms = [
        worked(w) * (a - b) ** 2 for a, b, w in zip(v.tolist(), truth.tolist(), weights.tolist())
    ]
    mean_square = sum(terms) / sum(map(worked, weights.tolist()))
    shown("rms", (), f"the root of {getattr(mean_square, 'formula', '') or mean_square}")
    return float(np.sqrt(mean_square))
