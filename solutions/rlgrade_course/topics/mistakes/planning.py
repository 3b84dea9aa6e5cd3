"""Mistakes in planning, and in when to use a fitted model."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rlgrade.authoring import Change, Mistake
from rlgrade_course.topics import parts as p
from rlgrade_course.topics.parts import Table

# The chance and the value of each thing that may follow.
Moves = Sequence[tuple[float, float]]
_NO_CHANCE = 1e-12


def _outcomes(moves: Moves) -> Moves:
    """As Gym's tables list them, with termination as one more."""
    rest = 1 - sum(chance for chance, _ in moves)
    return [*moves, (rest, 0.0)] if rest > _NO_CHANCE else moves


def _one_outcome(pick: Callable[[Moves], tuple[float, float]], weighted: str) -> Change:
    """Its chance may weight the next "value", the "whole" backup, or "nothing"."""

    def backup(right: Callable[..., float], reward: float, gamma: float, moves: Moves) -> float:
        chance, value = pick(_outcomes(moves))
        target = right(reward, gamma, [(chance if weighted == "value" else 1.0, value)])
        return chance * target if weighted == "whole" else target

    return {p.expected_backup: backup}


def _each_actions(which: int, weighted: str) -> Change:
    """As `_one_outcome`, but for each action before a policy weights them."""

    def model(_: Any, P: Table, R: Table) -> tuple[Table, Table]:
        kept, rewards = np.zeros_like(P), R.copy()
        for pair in np.ndindex(R.shape):
            # States count from 1 here, since 0 stands for termination.
            chance, state = _outcomes([(x, s + 1) for s, x in enumerate(P[pair]) if x])[which]
            if state:
                kept[(*pair, int(state) - 1)] = 1.0 if weighted == "nothing" else chance
            rewards[pair] *= chance if weighted == "whole" else 1.0
        return kept, rewards

    return {p.weighted_model: model}


def _by_first_outcome(right: Callable[..., Any], P: Table, R: Table, gamma: float) -> Any:
    return right(P * (np.cumsum(P > 0, axis=-1) == 1), R, gamma)


def _n_outcomes(P: Table) -> Any:
    return np.count_nonzero(P, axis=-1) + (1 - P.sum(axis=-1) > _NO_CHANCE)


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
        rare=[_values_from(-1.0), _values_from(-10.0)],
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
        "one-successor",
        "counts only one of the states that may follow, not each by its chance.",
        _one_outcome(lambda outcomes: outcomes[0], "value"),
        _one_outcome(lambda outcomes: outcomes[0], "nothing"),
        _one_outcome(lambda outcomes: outcomes[-1], "whole"),
        only_in_code=True,
        rare=[
            _one_outcome(lambda outcomes: outcomes[0], "whole"),
            _one_outcome(lambda outcomes: outcomes[-1], "value"),
            _one_outcome(lambda outcomes: outcomes[-1], "nothing"),
            {p.greedy_terms: _by_first_outcome},
            *(_each_actions(0, weighted) for weighted in ("value", "whole", "nothing")),
            _each_actions(-1, "whole"),
        ],
    ),
    Mistake(
        "reward-per-successor",
        "adds the reward once for each state that may follow; it counts once in all.",
        {p.expected_backup: lambda right, r, g, moves: right(r * len(_outcomes(moves)), g, moves)},
        only_in_code=True,
        rare=[
            {p.expected_rewards: lambda right, R, P: R * _n_outcomes(P)},
            {p.expected_rewards: lambda right, R, P: R * len(P)},
        ],
    ),
    Mistake(
        "terminal-reward-lost",
        "weights R by the chances in P, so it loses the reward of a step that terminates.",
        {p.expected_rewards: lambda right, R, P: R * P.sum(axis=-1)},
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
