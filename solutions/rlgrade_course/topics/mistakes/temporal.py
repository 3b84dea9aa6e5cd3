"""Mistakes in TD updates, models, batches and sampling."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rlgrade.authoring import Change, Mistake, Undefined, reseeded
from rlgrade_course.topics import parts as p
from rlgrade_course.topics.mistakes.averages import RUNNING_MEANS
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


def _iterating(change: Callable[[Table], Any], tol: float = 1e-7) -> Callable[..., Table]:
    """A fixed point by sweeps from zeros, until `change` of a sweep is below `tol`."""

    def fixed_point(_: Any, matrix: Table, constant: Table) -> Table:
        v = np.zeros(len(constant))
        for _sweep in range(_MOST_SWEEPS):
            previous, v = v, constant + matrix @ v
            if change(v - previous) < tol:
                return v
        raise Undefined

    return fixed_point


def _tail_backwards(fewer: int) -> Change:
    """The last n − `fewer` steps."""

    def times(right: Callable[..., Any], used: Sequence[int], n: int, end: int) -> list[int]:
        return sorted(right(used, n, end), key=lambda t: t if t < end - n + fewer else 2 * end - t)

    return {p.n_step_times: times}


def _live(_: Any, live: list[float]) -> list[float]:
    return live


def _staying_put(right: Callable[..., Any], P: Table, R: Table) -> Any:
    """Each move's chance weights the value of the state that it leaves."""
    return right(P.sum(axis=-1, keepdims=True) * np.eye(len(P))[:, None], R)


def _last_reward(right: Callable[..., float], rewards: Sequence[float]) -> float:
    return right(rewards[-1:])


def _by_successor(faulty_mean: Callable[..., float]) -> Change:
    return {p.mean_reward: faulty_mean, p.keeps_rewards_by_successor: lambda right: True}


def _old_value_discounted_in(faulty_table: int, even_at_the_end: bool) -> Change:
    def subtracted(_: Any, table: int, old: float, gamma: float, has_ended: bool) -> float:
        is_discounted = table == faulty_table and (even_at_the_end or not has_ended)
        return gamma * old if is_discounted else old

    return {p.subtracted_in: subtracted}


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
        rare=[{p.end_value: lambda right, last_final_reward: last_final_reward}],
    ),
    Mistake(
        "terminal-update-differs",
        "updates differently on termination; that step too moves by alpha × (reward − old value).",
        severity="slip",
        rare=[
            {p.final_step_size: lambda right, alpha: 1.0},
            {
                p.subtracted: lambda right, old, gamma, has_ended: (
                    0.0 if has_ended else right(old, gamma, False)
                )
            },
        ],
    ),
    Mistake(
        "terminal-row-zeroed",
        "sets to 0 the row of a state that it takes for terminal; only `terminated` marks an end.",
        severity="slip",
        rare=[
            {p.is_taken_for_terminal: lambda right, which: which == "reached" or right(which)},
            {p.is_taken_for_terminal: lambda right, which: which == "last" or right(which)},
        ],
    ),
    Mistake(
        "own-state-for-next",
        "uses the state that a step leaves where the state that it reaches belongs.",
        rare=[
            {p.bootstrap_state: lambda right, state, reached: state, p.planned_with: _staying_put}
        ],
    ),
    Mistake(
        "truncation-as-terminal",
        "treats an episode that was cut short as ended; the state that it reached still counts.",
        {p.after_cut: lambda right, state, by_environment: None},
        {p.after_cut: lambda right, state, by_environment: None if by_environment else state},
        {p.after_cut: lambda right, state, by_environment: state if by_environment else None},
        severity="slip",
    ),
    Mistake(
        "state-zero-as-terminal",
        "takes a step to state 0 for the end of the episode; 0 is false, but it is not None.",
        {p.after_step: lambda right, state: state or None},
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "none-as-index",
        "indexes an array with a next_state of None, which numpy takes to mean every state.",
        {p.successors: lambda right, after, n: range(n) if after is None else right(after, n)},
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "truncated-ignored",
        "goes on after the environment has reported `truncated`.",
        {p.is_cut_short: lambda right, truncated: False},
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "steps-off-by-one",
        "allows one step more or fewer than max_steps.",
        {p.step_limit: lambda right, max_steps: max_steps + 1},
        {p.step_limit: lambda right, max_steps: max_steps - 1},
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "alpha-zero-as-none",
        "takes alpha = 0 to mean the step size 1/N; only None does.",
        severity="slip",
        rare=[{p.is_constant: lambda right, alpha: bool(alpha)}],
    ),
    Mistake(
        "alpha-ignored",
        "does not step by the alpha that it is given.",
        rare=[{p.is_constant: lambda right, alpha: False}, {p.step_size: lambda right, alpha: 1.0}],
        ignores=["alpha"],
    ),
    Mistake(
        "old-value-not-subtracted",
        "uses the target alone, where the error is target − old value.",
        {p.error: lambda right, target, old: target},
    ),
    Mistake(
        "old-value-discounted",
        "multiplies the old value by gamma too; only the next value is. Is a bracket misplaced?",
        rare=[
            {
                p.subtracted: lambda right, old, gamma, has_ended: right(
                    gamma * old, gamma, has_ended
                )
            },
            {
                p.subtracted: lambda right, old, gamma, has_ended: right(
                    old if has_ended else gamma * old, gamma, has_ended
                )
            },
            *(
                _old_value_discounted_in(table, even_at_the_end)
                for table in (0, 1)
                for even_at_the_end in (True, False)
            ),
        ],
    ),
    Mistake(
        "old-value-stale",
        "subtracts a value that it worked out before the last update, which may have changed it.",
        severity="slip",
        rare=[{p.reads_old_value_afresh: lambda right: False}],
    ),
    Mistake(
        "error-reversed",
        "moves each value away from its target; the error is target − old value, and is added.",
        severity="slip",
        rare=[{p.error: lambda right, target, old: -1 * right(target, old)}],
    ),
    Mistake(
        "td-backwards",
        "walks an episode, or its end, backwards; TD updates in the order of the steps.",
        {p.td_order: lambda right, times: right(times)[::-1]},
        rare=[_tail_backwards(0), _tail_backwards(1)],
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
        {p.batch_reads: _live},
        rare=[{p.batch_reads: _live, p.keeps_targets: lambda right: False}],
    ),
    Mistake(
        "batch-mean-not-sum",
        "averages the increments, where it should sum them.",
        {p.increment_divisor: lambda right, visits, n_steps, n_episodes: visits},
        {p.increment_divisor: lambda right, visits, n_steps, n_episodes: n_steps},
        {p.increment_divisor: lambda right, visits, n_steps, n_episodes: n_episodes},
        severity="slip",
    ),
    Mistake(
        "single-sweep",
        "gives the values after only one sweep.",
        {p.sweep_limit: lambda right, max_sweeps: 1},
        {p.largest_change: lambda right, changes: 0.0},
        {p.fixed_point: lambda right, matrix, constant: constant},
        severity_in={"solve_policy": "method", "certainty_equivalence": "method"},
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
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "stopping-norm",
        "compares tol with a sum, a mean, a norm or the least of the changes, not the largest.",
        {p.largest_change: lambda right, changes: sum(map(abs, changes))},
        {p.largest_change: lambda right, changes: math.hypot(*changes)},
        severity="slip",
        only_in_code=True,
        rare=[
            {p.largest_change: lambda right, changes: abs(sum(changes))},
            {p.largest_change: lambda right, changes: sum(map(abs, changes)) / len(changes)},
            {p.largest_change: lambda right, changes: sum(each**2 for each in changes)},
            {p.largest_change: lambda right, changes: min(map(abs, changes))},
        ],
    ),
    Mistake(
        "last-change-only",
        "compares only the last state's change with tol, not the largest of all.",
        severity="slip",
        rare=[{p.largest_change: lambda right, changes: right(changes[-1:])}],
    ),
    Mistake(
        "tol-ignored",
        "does not stop at the tol that it is given.",
        {p.threshold: lambda right, tol: 0.0},
        severity="slip",
        only_in_code=True,
        rare=[{p.threshold: lambda right, tol: 1e-3}],
    ),
    Mistake(
        "sweeps-off-by-one",
        "makes one sweep more or fewer than max_sweeps.",
        {p.sweep_limit: lambda right, max_sweeps: right(max_sweeps) + 1},
        {p.sweep_limit: lambda right, max_sweeps: right(max_sweeps) - 1},
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "max-sweeps-ignored",
        "goes on past max_sweeps; it should stop at that or at tol, whichever comes first.",
        severity="slip",
        rare=[
            {p.is_finished: lambda right, has_settled, is_last: has_settled},
            {p.is_finished: lambda right, has_settled, is_last: has_settled and is_last},
        ],
    ),
    Mistake(
        "coarse-evaluation",
        "is close, but stops iterating too soon for the accuracy that its docstring asks for.",
        {
            p.fixed_point: _iterating(lambda changes: abs(changes).max(), 1e-3),
            # Stopping at a change of up to 0.01 leaves at most this.
            p.evaluation_error: lambda right, gamma: 0.01 / (1 - min(gamma, 0.99)),
        },
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "reward-not-mean",
        "does not keep the mean of the rewards in R, but their sum, the last, or a faulty blend.",
        {p.mean_reward: _last_reward},
        {p.mean_reward: lambda right, rewards: sum(rewards) if rewards else right(rewards)},
        rare=[
            *({p.mean_reward: each} for each in RUNNING_MEANS),
            *map(_by_successor, (_last_reward, *RUNNING_MEANS)),
        ],
    ),
    Mistake(
        "untried-uniform",
        "gives a pair that was never tried equal chances in P; its row should stay 0.",
        severity="slip",
        rare=[{p.untried_chance: lambda right, n_states: 1 / n_states}],
    ),
    Mistake(
        "termination-renormalised",
        "scales the rows of P to sum to 1, which loses the chance of terminating.",
        {p.transitions: lambda right, P: right(_scaled_to_one(P))},
        {p.policy_transitions: lambda right, P: right(_scaled_to_one(P))},
    ),
    Mistake(
        "actions-weighted-evenly",
        "gives a state's actions equal weights, not each the chance that it is taken.",
        {p.action_weights: lambda right, row: _evenly(row)},
        {p.action_weights: lambda right, row: _scaled_to_one(np.sign(row)).tolist()},
        rare=[{p.action_weights: lambda right, row: [1.0] * len(row)}],
    ),
    Mistake(
        "one-action-only",
        "does not follow the policy: the same action alone counts in every state.",
        rare=[
            {p.action_weights: lambda right, row: [float(not a) for a in range(len(row))]},
            {p.action_weights: lambda right, row: [float(not a) for a in range(len(row))][::-1]},
        ],
    ),
    Mistake(
        "transition-transposed",
        "has its matrix the wrong way round, from the next state to the current one.",
        {p.lstd_matrix: lambda right, A: right(A).T},
        {p.transitions: lambda right, P: right(P).swapaxes(0, 2)},
        {p.policy_transitions: lambda right, P: right(P).T},
        severity="slip",
    ),
    Mistake(
        "greedy-not-sampled",
        "uses only the likeliest action, where each should have its probability.",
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
        severity="slip",
    ),
    Mistake(
        "last-episode-never-drawn",
        "never draws the last episode; the upper bound of rng.integers is already left out.",
        {p.drawable: lambda right, n_episodes: n_episodes - 1},
        severity="slip",
    ),
)
