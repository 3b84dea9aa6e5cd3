"""The functions of `prediction`, from parts."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from rlgrade.authoring import Either, is_showing, numbered, shown, worked
from rlgrade_course.models import parts
from rlgrade_course.models.common import (
    apply_increments,
    mean_returns,
    set_value,
    start_from,
    swept,
    td_target,
    transitions_of,
    visit_returns,
)
from rlgrade_course.models.parts import Counts, Table
from rlgrade_course.models.planning import solve
from rlgrade_kit import Episode, Step

Episodes = Sequence[Episode]


def discounted_returns(rewards: list[float], gamma: float) -> list[float]:
    steps = parts.steps_used(list(enumerate(rewards)))
    returns = parts.credited(parts.returns([r for _, r in steps], parts.discount(gamma), None))
    by_time = {steps[i][0]: returns[i] for i in parts.times_updated(len(steps))}
    listed = parts.times_listed(range(len(rewards)), list(by_time))
    return [shown("G", t, parts.stored["G"](by_time.get(t, 0.0))) for t in listed]


def first_visit_mc(episodes: Episodes, n_states: int, gamma: float) -> list[float]:
    return mean_returns(episodes, range(n_states), gamma, first_visit=True)


def every_visit_mc(episodes: Episodes, n_states: int, gamma: float) -> list[float]:
    return mean_returns(episodes, range(n_states), gamma, first_visit=False)


def _step_size(alpha: float | None, counts: Counts, state: int) -> float:
    if alpha is not None:
        return alpha
    counts[state] = counts.get(state, 0) + 1
    return worked(1) / parts.visit_count(counts, state)


def _learn_by_mc(episodes: Episodes, v: list[float], gamma: float, alpha: float | None) -> Any:
    counts: Counts = {}
    for visits in visit_returns(episodes, parts.discount(gamma), first_visit=False):
        counts = counts if alpha else parts.counts_for_episode(counts)
        for t, (state, *_), g in (visits[i] for i in parts.mc_order(range(len(visits)))):
            step_size = _step_size(alpha, counts, state)
            set_value(v, state, v[state] + step_size * parts.error(g, v[state]), t)
    return v


def _learn_by_td(episodes: Episodes, v: list[float], gamma: float, alpha: float | None) -> Any:
    gamma = parts.discount(gamma)
    counts: Counts = {}
    for episode in numbered("episode", episodes):
        counts = counts if alpha else parts.counts_for_episode(counts)
        bootstrap, old = parts.table_for("bootstrap", v), parts.table_for("old", v)
        moves = transitions_of(episode)
        for t, step, following in (moves[i] for i in parts.td_order(range(len(moves)))):
            error = parts.error(td_target(step, following, gamma, bootstrap), old[step.state])
            step_size = _step_size(alpha, counts, step.state)
            set_value(v, step.state, v[step.state] + step_size * error, t)
    return v


def incremental_mc(episodes: Episodes, v0: Table, gamma: float, alpha: float | None) -> Any:
    return _learn_by_mc(episodes, start_from(v0), gamma, alpha)


def td0(episodes: Episodes, v0: Table, gamma: float, alpha: float | None) -> Any:
    return _learn_by_td(episodes, start_from(v0), gamma, alpha)


def estimate_model(episodes: Episodes, n_states: int, n_actions: int) -> tuple[Table, Table, Table]:
    seen: dict[tuple[int, ...], list[tuple[float, int | None]]] = {
        pair: [] for pair in np.ndindex(n_states, n_actions)
    }
    for episode in episodes:
        for _, step, following in transitions_of(episode):
            seen[step[:2]].append((step.reward, following and following % n_states))
    counts, R = np.zeros((2, n_states, n_actions))
    P = np.zeros((n_states, n_actions, n_states))
    for pair, visits in seen.items():
        counts[pair] = shown("counts", pair, len(visits))
        R[pair] = shown("R", pair, parts.stored["R"](parts.mean_reward([r for r, _ in visits])))
        if not visits:
            P[pair] = parts.unvisited["P"]()
        for state in {following for _, following in visits if following is not None}:
            P[(*pair, state)] = parts.stored["P"]([s for _, s in visits].count(state) / len(visits))
    P = parts.transitions(P)
    for index in np.ndindex(P.shape) if is_showing() else ():
        n = float(counts[index[:2]])
        shown("P", index, worked(float(P[index]) * n) / n if n else float(P[index]))
    return counts, P, R


def certainty_equivalence(episodes: Episodes, n_states: int, n_actions: int, gamma: float) -> Any:
    counts, P, R = estimate_model(episodes, n_states, n_actions)
    policy = [
        [count / sum(row) if sum(row) else parts.unvisited["policy"]() for count in row]
        for row in counts.tolist()
    ]
    return solve(P, R, policy, parts.discount(gamma))


def _batch(
    targets: Sequence[tuple[int, Any]], n_episodes: int, alpha: float, v: list[float]
) -> list[float]:
    """One sweep. Each target is a state, and a function of the values that the sweep reads."""
    reads = parts.batch_reads(v)
    increments = ((s, alpha * parts.error(target(reads), reads[s])) for s, target in targets)
    apply_increments(v, reads, increments, [state for state, _ in targets], n_episodes)
    return v


def batch_mc(
    episodes: Episodes, n_states: int, gamma: float, alpha: float, max_sweeps: int, tol: float
) -> Either:
    targets = [
        (visits[i][1].state, lambda _, g=visits[i][2]: g)
        for visits in visit_returns(episodes, parts.discount(gamma), first_visit=False)
        for i in parts.mc_order(range(len(visits)))
    ]
    return swept(lambda v: _batch(targets, len(episodes), alpha, v), n_states, max_sweeps, tol)


def batch_td(
    episodes: Episodes, n_states: int, gamma: float, alpha: float, max_sweeps: int, tol: float
) -> Either:
    gamma = parts.discount(gamma)
    targets = [
        (step.state, partial(td_target, step, following, gamma))
        for episode in episodes
        for _, step, following in transitions_of(episode)
    ]
    return swept(lambda v: _batch(targets, len(episodes), alpha, v), n_states, max_sweeps, tol)


def sampled_replay(
    episodes: Episodes,
    n_states: int,
    gamma: float,
    alpha: float,
    n_draws: int,
    method: str,
    rng: Any,
) -> Any:
    rng = parts.generator(rng)
    drawn = [episodes[rng.integers(parts.drawable(len(episodes)))] for _ in range(n_draws)]
    learn = _learn_by_mc if method == "mc" else _learn_by_td
    return learn(drawn, [0.0] * n_states, gamma, alpha)


def sample_episode(env: Any, policy: Table, rng: Any, max_steps: int) -> list[Step]:
    rng = parts.generator(rng)
    state, _ = env.reset(seed=parts.reset_seed())
    episode: list[Step] = []
    for t in range(max_steps):
        action = int(rng.choice(policy.shape[1], p=parts.action_chances(policy[state].tolist())))
        reached, reward, terminated, truncated, _ = env.step(action)
        episode.append(Step(state, action, float(reward), reached))
        if terminated:
            episode[t] = episode[t]._replace(next_state=parts.end_marker(reached))
        elif truncated or t == max_steps - 1:
            episode[t] = episode[t]._replace(next_state=parts.after_cut(reached, truncated))
        if not parts.is_recorded(terminated, truncated, t == max_steps - 1):
            episode.pop()
        if terminated or truncated:
            break
        state = reached
    return [shown("episode", t, step) for t, step in enumerate(parts.steps_used(episode))]
