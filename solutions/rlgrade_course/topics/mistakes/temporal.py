"""Mistakes in TD updates, models, batches and sampling."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rlgrade.authoring import Mistake, Undefined, reseeded
from rlgrade_course.topics import parts as p
from rlgrade_course.topics.parts import Table

_MOST_SWEEPS = 500


def _scaled_to_one(rows: Table) -> Table:
    sums = rows.sum(axis=-1, keepdims=True)
    return np.asarray(rows / np.where(sums > 1e-12, sums, 1))


def _evenly(probabilities: Sequence[float]) -> list[float]:
    return [1 / len(probabilities)] * len(probabilities)


def _likeliest(probabilities: Sequence[float]) -> list[float]:
    best = list(probabilities).index(max(probabilities))
    return [float(action == best) for action in range(len(probabilities))]


def _iterating(change: Callable[[Table], Any]) -> Callable[..., Table]:
    """A fixed point by sweeps from zeros, until `change` of a sweep is tiny."""

    def fixed_point(_: Any, matrix: Table, constant: Table) -> Table:
        v = np.zeros(len(constant))
        for _sweep in range(_MOST_SWEEPS):
            previous, v = v, constant + matrix @ v
            if change(v - previous) < 1e-7:
                return v
        raise Undefined

    return fixed_point


def _raising(error: type[Exception]) -> Callable[..., Any]:
    def index_with_none(*_: Any) -> None:
        raise error

    return index_with_none


MISTAKES = (
    Mistake(
        "terminal-bootstrap",
        "lets a state follow the end of an episode; after termination there is none, and no value.",
        {
            p.after_termination: lambda right, step, episode: step.state,
            p.after_missing_mass: lambda right, state: state,
        },
        {p.after_termination: lambda *_: -1, p.after_missing_mass: lambda *_: -1},
        {p.after_termination: lambda *_: 0, p.after_missing_mass: lambda *_: 0},
        {p.after_termination: lambda right, step, episode: episode[0].state},
        {p.after_termination: _raising(ValueError)},
        {p.after_termination: _raising(TypeError)},
        {p.end_marker: lambda right, reached: reached},
    ),
    Mistake(
        "truncation-as-terminal",
        "treats an episode that was cut short as ended; its last next_state still counts.",
        {p.after_cut: lambda right, state, by_environment: None},
        {p.after_cut: lambda right, state, by_environment: None if by_environment else state},
        {p.after_cut: lambda right, state, by_environment: state if by_environment else None},
    ),
    Mistake(
        "old-value-not-subtracted",
        "adds alpha × target, where it should add alpha × (target − old value).",
        {p.error: lambda right, target, old: target},
    ),
    Mistake(
        "td-backwards",
        "walks each episode backwards; TD updates in the order in which the steps happened.",
        {p.td_order: lambda right, times: right(times)[::-1]},
    ),
    Mistake(
        "td-frozen-values",
        "reads values from the episode's start; each update should see the earlier ones.",
        {p.table_for: lambda right, use, live: live.copy()},
        {p.table_for: lambda right, use, live: live.copy() if use == "bootstrap" else live},
    ),
    Mistake(
        "batch-online-updates",
        "changes V while adding up increments; V should stay frozen until they are all summed.",
        {p.batch_reads: lambda right, live: live},
    ),
    Mistake(
        "batch-mean-not-sum",
        "averages the increments, where it should sum them.",
        {p.increment_divisor: lambda right, visits, n_steps, n_episodes: visits},
        {p.increment_divisor: lambda right, visits, n_steps, n_episodes: n_steps},
        {p.increment_divisor: lambda right, visits, n_steps, n_episodes: n_episodes},
    ),
    Mistake(
        "single-sweep",
        "stops after one sweep.",
        {p.sweep_limit: lambda right, max_sweeps: 1},
        {p.largest_change: lambda right, changes: 0.0},
        {p.fixed_point: lambda right, matrix, constant: constant},
        only_in_code=True,
    ),
    Mistake(
        "signed-change",
        "compares a signed change with tol, so it stops too soon; take the absolute value.",
        {p.largest_change: lambda right, changes: max(changes)},
        {p.largest_change: lambda right, changes: max(0.0, *changes)},
        {p.largest_change: lambda right, changes: -min(changes)},
        {p.largest_change: lambda right, changes: -min(0.0, *changes)},
        {p.largest_change: lambda right, changes: abs(max(changes))},
        {p.fixed_point: _iterating(np.ndarray.max)},
        {p.fixed_point: _iterating(lambda changes: -changes.min())},
        only_in_code=True,
    ),
    Mistake(
        "reward-not-mean",
        "keeps the last reward or the sum of the rewards in R, not their mean.",
        {p.mean_reward: lambda right, rewards: right(rewards[-1:])},
        {p.mean_reward: lambda right, rewards: sum(rewards) if rewards else right(rewards)},
    ),
    Mistake(
        "termination-renormalised",
        "scales the rows of P to sum to 1, which loses the chance of terminating.",
        {p.transitions: lambda right, P: right(_scaled_to_one(P))},
        {p.policy_transitions: lambda right, P: right(_scaled_to_one(P))},
    ),
    Mistake(
        "actions-weighted-evenly",
        "weights a state's actions equally, not by how often they are taken.",
        {p.action_weights: lambda right, row: _evenly(row)},
        {p.action_weights: lambda right, row: _scaled_to_one(np.sign(row)).tolist()},
    ),
    Mistake(
        "transition-transposed",
        "has its matrix the wrong way round, from the next state to the current one.",
        {p.lstd_matrix: lambda right, A: right(A).T},
        {p.transitions: lambda right, P: right(P).swapaxes(0, 2)},
        {p.policy_transitions: lambda right, P: right(P).T},
    ),
    Mistake(
        "greedy-not-sampled",
        "always takes the likeliest action, where each should have its probability.",
        {
            p.action_chances: lambda right, row: _likeliest(row),
            p.action_weights: lambda right, row: _likeliest(row),
        },
    ),
    Mistake(
        "policy-ignored",
        "draws actions uniformly, not from the policy.",
        {p.action_chances: lambda right, row: _evenly(row)},
    ),
    Mistake(
        "reseeded-each-call",
        "draws the same numbers on every call; do not seed a generator with a constant.",
        {p.generator: lambda right, rng: reseeded(rng)},
        {p.reset_seed: lambda right: 0},
        {p.generator: lambda right, rng: reseeded(rng), p.reset_seed: lambda right: 0},
    ),
    Mistake(
        "last-episode-never-drawn",
        "never draws the last episode; the upper bound of rng.integers is already left out.",
        {p.drawable: lambda right, n_episodes: n_episodes - 1},
    ),
)
