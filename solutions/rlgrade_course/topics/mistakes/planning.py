"""Mistakes in planning, and in when to use a fitted model."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rlgrade.authoring import Change, Mistake
from rlgrade_course.topics import parts as p
from rlgrade_course.topics.mistakes.severities import WITHOUT_A_BOOTSTRAP
from rlgrade_course.topics.parts import Table

_NO_CHANCE = 1e-12


def _outcomes(P: Table) -> Table:
    """The chances as Gym's tables list them, with termination as one more outcome, the last."""
    rest = 1 - P.sum(axis=-1, keepdims=True)
    return np.concatenate([P, np.where(rest > _NO_CHANCE, rest, 0.0)], axis=-1)


def _first(chances: Table) -> Any:
    return (chances > 0).argmax(axis=-1)


def _last(chances: Table) -> Any:
    return chances.shape[-1] - 1 - _first(chances[..., ::-1])


def _last_state(chances: Table) -> Any:
    """Termination is the outcome only where no state may follow."""
    return np.where(chances[..., :-1].any(axis=-1), _last(chances[..., :-1]), _last(chances))


def _one_outcome(pick: Callable[[Table], Any], weighted: str) -> Change:
    """Its chance may weight the next "value", the "whole" backup, or "nothing"."""

    def model(right: Callable[..., Any], P: Table, R: Table) -> Any:
        chances = _outcomes(P)
        kept = np.eye(chances.shape[-1])[pick(chances)]
        if weighted != "nothing":
            kept = kept * chances
        return right(kept[..., :-1], R * kept.sum(axis=-1) if weighted == "whole" else R)

    return {p.planned_with: model}


def _by_first_outcome(right: Callable[..., Any], P: Table, R: Table, gamma: float) -> Any:
    return right(P * (np.cumsum(P > 0, axis=-1) == 1), R, gamma)


def _n_outcomes(P: Table) -> Any:
    return np.count_nonzero(_outcomes(P), axis=-1)


def _running_totals(right: Callable[[list[float]], list[float]], q: list[float]) -> list[float]:
    return list(itertools.accumulate(right(q)))


def _weights_of_running_totals(right: Callable[..., Any], row: Sequence[float]) -> list[float]:
    """An action's backup is in the total of every later action too."""
    return list(itertools.accumulate(right(row)[::-1]))[::-1]


def _favouring_action_0(right: Callable[..., Any], P: Table, R: Table, gamma: float) -> Any:
    rewards = np.full(R.shape, -1.0)
    rewards[:, 0] = 0.0
    return right(0 * P, rewards, gamma)


def _values_from(floor: float) -> Change:
    return {p.swept_value: lambda right, q, old: max(floor, right(q, old))}


def _actions_from(floor: float) -> Change:
    """Where no action beats the floor, action 0 stands."""

    def compared(right: Callable[[Table], Table], q: Table) -> Table:
        is_beaten = right(q).max(axis=1, keepdims=True) > floor
        return np.where(is_beaten, right(q), np.eye(q.shape[1])[0])

    return {p.compared: compared}


def _from_zero(right: Any, row: Sequence[float]) -> Any:
    """Action 0 stands unless another's value is at least 0."""
    return right(row) if max(row) >= 0 else [float(not action) for action in range(len(row))]


def _joined(right: Callable[[list[float]], list[float]], live: list[float]) -> list[float]:
    return live if any(live) else right(live)


def _from_itself(_: Any, before: list[float], after: list[float]) -> list[float]:
    return after if any(before) else before


MISTAKES = (
    Mistake(
        "in-place-sweep",
        "changes V in the middle of a sweep; every new value should come from the previous V.",
        {p.backup_reads: lambda right, live: live},
        # `V = new_V` joins the two tables, so only the first sweep, from zeros, is synchronous.
        {p.backup_reads: _joined},
        severity="slip",
        # If the change is then measured between them, it is 0.
        in_code=[{p.backup_reads: _joined, p.measured_from: _from_itself}],
    ),
    Mistake(
        "max-starts-too-high",
        "starts its search for the best action from a number, such as 0, that may beat them all.",
        {**_values_from(0.0), **_actions_from(0.0)},
        _values_from(0.0),
        _actions_from(0.0),
        {p.best_value: lambda right, row: max(0.0, right(row)), p.searched: _from_zero},
        {p.best_value: lambda right, row: max(0.0, right(row))},
        {p.searched: _from_zero},
        {p.swept_value: lambda right, q, old: max(old, right(q, old))},
        severity="slip",
        only_in_code=True,
        rare=[
            _values_from(-1.0),
            _values_from(-10.0),
            # The policy's action competes with the zeros that are left for the other actions.
            {p.is_evaluation_floored: lambda right, n_actions: n_actions > 1},
        ],
    ),
    Mistake(
        "stale-actions",
        "returns the actions of its last sweep, which are not greedy for the V that it returns.",
        {p.is_greedy_afresh: lambda right: False},
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "greedy-step-incomplete",
        "picks its actions by values that leave out the reward, or the gamma that it is given.",
        {p.greedy_terms: lambda right, P, R, gamma: right(P, 0 * R, gamma)},
        {p.greedy_terms: lambda right, P, R, gamma: right(P, R, 1.0)},
        {p.greedy_terms: lambda right, P, R, gamma: right(P, R, 0.9)},
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "values-not-returned",
        "returns zeros for V, though its actions come from other values.",
        {p.returned_values: lambda right, v: [0.0] * len(v)},
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "actions-never-chosen",
        "returns action 0 for every state; it never makes its actions greedy for the values.",
        severity_in={"policy_iteration": "method"},
        rare=[{p.greedy_terms: _favouring_action_0}],
    ),
    Mistake(
        "sum-not-reset",
        "adds a backup onto a sum that still holds the last action's or the last sweep's.",
        rare=[
            {p.action_row: _running_totals, p.action_weights: _weights_of_running_totals},
            {p.swept_value: lambda right, q, old: right(list(itertools.accumulate(q)), old)},
            {p.new_value: lambda right, backed_up, old: old + right(backed_up, old)},
        ],
    ),
    Mistake(
        "one-successor",
        "counts only one of the states that may follow, not each by its chance.",
        _one_outcome(_first, "value"),
        _one_outcome(_first, "nothing"),
        _one_outcome(_last, "whole"),
        only_in_code=True,
        rare=[
            _one_outcome(_first, "whole"),
            _one_outcome(_last, "value"),
            _one_outcome(_last, "nothing"),
            _one_outcome(_last_state, "value"),
            _one_outcome(_last_state, "nothing"),
            _one_outcome(lambda chances: chances[..., :-1].argmax(axis=-1), "nothing"),
            {p.greedy_terms: _by_first_outcome},
        ],
    ),
    Mistake(
        "successors-unweighted",
        "does not weight the values of the states that may follow by their chances.",
        rare=[
            {p.planned_with: lambda right, P, R: right(np.sign(P), R)},
            {p.planned_with: lambda right, P, R: right(np.sign(P), R * _n_outcomes(P))},
            {p.planned_with: lambda right, P, R: right(np.sign(P) / _n_outcomes(P)[..., None], R)},
        ],
    ),
    Mistake(
        "reward-per-successor",
        "adds the reward once for each next state; it counts once in all.",
        {p.planned_with: lambda right, P, R: right(P, R * _n_outcomes(P))},
        only_in_code=True,
        rare=[{p.planned_with: lambda right, P, R: right(P, R * len(P))}],
    ),
    Mistake(
        "terminal-reward-lost",
        "loses the reward of a step that terminates; only the value after that step is 0.",
        {
            p.planned_with: lambda right, P, R: right(P, R * P.sum(axis=-1)),
            p.backup: lambda right, r, gamma, after: right(
                0.0 if after is None else r, gamma, after
            ),
        },
        severity_in=WITHOUT_A_BOOTSTRAP,
        only_in_code=True,
    ),
    Mistake(
        "max-for-expectation",
        "takes the best action's value, not the average under the policy.",
        {p.evaluates_policy: lambda right: False},
        p.instead_of("expected", "best"),
        severity="method",
    ),
    Mistake(
        "one-improvement",
        "improves the policy only once; it should go on until no action changes.",
        {p.improvements: lambda right: (1, True)},
        {p.improvements: lambda right: (1, False)},
        rare=[{p.improvements: lambda right: (1, True), p.shares_ties: lambda right: True}],
    ),
    Mistake(
        "stops-before-stable",
        "stops while some action still changes; it should go on until none does.",
        severity="slip",
        rare=[
            {p.is_stable: lambda right, has_changed: right(has_changed[-1:])},
            {p.is_stable: lambda right, has_changed: not all(has_changed)},
        ],
    ),
    Mistake(
        "returns-for-model",
        "averages the seen returns, as Monte Carlo does, where it should solve the fitted model.",
        {p.averages_returns: lambda right, _: True},
        severity="method",
    ),
    Mistake(
        "model-for-returns",
        "solves the fitted model, as batch TD does, where it should average the seen returns.",
        {p.averages_returns: lambda right, _: False},
        severity="method",
    ),
)
