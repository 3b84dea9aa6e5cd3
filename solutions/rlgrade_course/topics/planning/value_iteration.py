"""Parts and mistakes: sweeps of backups, and greedy actions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rlgrade.authoring import Change, Mistake, part
from rlgrade_course.topics.prediction.tables import Table, compared

# Parts


@part
def backup_reads(live: list[float]) -> list[float]:
    """The values that a sweep's backups read."""
    return live.copy()


@part
def measured_from(before: list[float], after: list[float]) -> list[float]:
    """What a sweep's values are compared with."""
    return before


@part
def swept_value(q: Sequence[float], old: float) -> float:
    """A state's new value in value iteration, from its action values."""
    return max(q)


@part
def greedy_terms(P: Table, R: Table, gamma: float) -> tuple[Table, Table, float]:
    """The model that greedy actions are chosen by."""
    return P, R, gamma


@part
def is_greedy_afresh() -> bool:
    """Whether actions come from the V that is returned, and not from the last sweep."""
    return True


@part
def returned_values(v: list[float]) -> list[float]:
    """The V that is returned beside the actions."""
    return v


@part
def is_evaluation_floored(n_actions: int) -> bool:
    """Whether policy iteration's evaluation lets no value go below 0."""
    return False


@part
def searched(row: Sequence[float]) -> Sequence[float]:
    """The row in which the best action to take has the largest entry."""
    return row


@part
def best_value(row: Sequence[float]) -> float:
    """The value of a state's best action."""
    return max(row)


# Mistakes


def _favouring_action_0(right: Callable[..., Any], P: Table, R: Table, gamma: float) -> Any:
    rewards = np.full(R.shape, -1.0)
    rewards[:, 0] = 0.0
    return right(0 * P, rewards, gamma)


def _values_from(floor: float) -> Change:
    return {swept_value: lambda right, q, old: max(floor, right(q, old))}


def _actions_from(floor: float) -> Change:
    """The change that keeps action 0 wherever no action beats the floor."""

    def mistaken(right: Callable[[Table], Table], q: Table) -> Table:
        is_beaten = right(q).max(axis=1, keepdims=True) > floor
        return np.where(is_beaten, right(q), np.eye(q.shape[1])[0])

    return {compared: mistaken}


def _from_zero(right: Any, row: Sequence[float]) -> Any:
    """A row in which action 0 is best, unless some value is at least 0."""
    return right(row) if max(row) >= 0 else [float(not action) for action in range(len(row))]


def _joined(right: Callable[[list[float]], list[float]], live: list[float]) -> list[float]:
    return live if any(live) else right(live)


def _from_itself(_: Any, before: list[float], after: list[float]) -> list[float]:
    return after if any(before) else before


MISTAKES = [
    Mistake(
        "in-place-sweep",
        "changes V in the middle of a sweep; every new value should come from the previous V.",
        {backup_reads: lambda right, live: live},
        # `V = new_V` joins the two tables, so only the first sweep, from zeros, is synchronous.
        {backup_reads: _joined},
        severity="slip",
        # If the change is then measured between them, it is 0.
        in_code=[{backup_reads: _joined, measured_from: _from_itself}],
    ),
    Mistake(
        "max-starts-too-high",
        "starts its search for the best action from a number, such as 0, that may beat them all.",
        {**_values_from(0.0), **_actions_from(0.0)},
        _values_from(0.0),
        _actions_from(0.0),
        {best_value: lambda right, row: max(0.0, right(row)), searched: _from_zero},
        {best_value: lambda right, row: max(0.0, right(row))},
        {searched: _from_zero},
        {swept_value: lambda right, q, old: max(old, right(q, old))},
        severity="slip",
        only_in_code=True,
        rare=[
            _values_from(-1.0),
            _values_from(-10.0),
            # The policy's action competes with the zeros that are left for the other actions.
            {is_evaluation_floored: lambda right, n_actions: n_actions > 1},
        ],
    ),
    Mistake(
        "stale-actions",
        "returns the actions of its last sweep, which are not greedy for the V that it returns.",
        {is_greedy_afresh: lambda right: False},
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "greedy-step-incomplete",
        "picks its actions by values that leave out the reward, or the gamma that it is given.",
        {greedy_terms: lambda right, P, R, gamma: right(P, 0 * R, gamma)},
        {greedy_terms: lambda right, P, R, gamma: right(P, R, 1.0)},
        {greedy_terms: lambda right, P, R, gamma: right(P, R, 0.9)},
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "values-not-returned",
        "returns zeros for V, though its actions come from other values.",
        {returned_values: lambda right, v: [0.0] * len(v)},
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "actions-never-chosen",
        "returns action 0 for every state; it never makes its actions greedy for the values.",
        severity_in={"policy_iteration": "method"},
        rare=[{greedy_terms: _favouring_action_0}],
    ),
]
