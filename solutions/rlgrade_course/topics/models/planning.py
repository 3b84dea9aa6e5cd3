"""Shared models of planning with a model."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any

import numpy as np

from rlgrade.authoring import (
    Either,
    Undefined,
    is_showing,
    numbered,
    remark,
    shown,
    unshown,
    worked,
)
from rlgrade_course.topics import parts
from rlgrade_course.topics.leeway import best_actions
from rlgrade_course.topics.models.common import listed, set_value, swept
from rlgrade_course.topics.parts import Table
from rlgrade_reference.planning import SMALLEST_GAIN

Policy = Sequence[Sequence[float]]
_SINGULAR = 1e9
_MOST_ROUNDS = 12


class Backups:
    """A model's Bellman backups. They are made one at a time, so that a sweep can be in place."""

    def __init__(self, P: Table, R: Table, gamma: float, chooses: bool = True) -> None:
        self.P, self.R, self.gamma, self.chooses = P, R, gamma, chooses
        # Each sweep's V, by identity, with the action values that it came from.
        self._swept_from: dict[int, tuple[list[float], list[list[float]]]] = {}
        chance = worked if is_showing() else float
        # For each state and action, the reward, and the chance of each state that may follow.
        self._rows: list[list[tuple[float, list[tuple[float, int]]]]] = []
        for state, (rewards, by_action) in enumerate(zip(R.tolist(), P.tolist())):
            moves = [[(chance(p), s) for s, p in enumerate(row) if p] for row in by_action]
            if (after_end := parts.after_missing_mass(state)) is not None:
                moves = [[*each, (1 - sum(p for p, _ in each), after_end)] for each in moves]
            self._rows.append(list(zip(rewards, moves)))

    def under(self, policy: Policy) -> Backups:
        """A model with one action: following the policy."""
        P = parts.policy_transitions(np.einsum("sa,sat->st", policy, self.P))
        R = (self.R * policy).sum(axis=1, keepdims=True)
        return Backups(P[:, None, :], R, self.gamma, chooses=False)

    def following(self, policy: Policy) -> Backups:
        """As `under`, for a policy that is given."""
        return self.under([parts.action_weights(row) for row in policy])

    def q(self, state: int, v: Sequence[float]) -> list[float]:
        q = [
            parts.expected_backup(reward, self.gamma, [(p, v[s]) for p, s in moves])
            for reward, moves in self._rows[state]
        ]
        return parts.action_row(q) if self.chooses else q

    def table(self, v: Sequence[float]) -> Table:
        return np.array([self.q(state, v) for state in range(len(v))])

    def sweeps(self, max_sweeps: int, tol: float) -> Either:
        def sweep(v: list[float]) -> list[float]:
            reads, rows = parts.backup_reads(v), []
            for state in range(len(v)):
                rows.append(q := self.q(state, reads))
                value = parts.swept_value(q, v[state]) if self.chooses else q[0]
                set_value(v, state, parts.new_value(value, v[state]))
            self._swept_from[id(v)] = v, rows
            return v

        return swept(sweep, len(self.R), max_sweeps, tol, parts.measured_from)

    def values_and_actions(self, max_sweeps: int, tol: float) -> Either:
        """Value iteration's accepted answers. Only the first has its working shown."""
        found, judge = [], self._for_greedy_steps()
        for position, v in enumerate(self.sweeps(max_sweeps, tol)):
            is_stale = not parts.is_greedy_afresh()
            tables = [self._last_action_values(v)] if is_stale else []
            # Whoever stops before applying a sweep has that sweep's actions, which are fresh.
            if position or not is_stale:
                tables.append(judge.table(v))
            with unshown() if position else nullcontext():
                found += [(parts.returned_values(v), greedy_actions(q)) for q in tables]
        return Either(found)

    def _last_action_values(self, v: list[float]) -> Table:
        """The action values of the sweep that made `v`. Before any sweep, action 0 is best."""
        if id(v) in self._swept_from:
            return np.array(self._swept_from[id(v)][1])
        return np.eye(self.R.shape[1])[[0] * len(v)]

    def _for_greedy_steps(self) -> Backups:
        P, R, gamma = parts.greedy_terms(self.P, self.R, self.gamma)
        return self if P is self.P and R is self.R and gamma == self.gamma else Backups(P, R, gamma)

    def solve(self, is_floored: bool = False) -> list[float]:
        """The exact V of a model with one action.

        Its backup is affine in V, mistaken or not, so backing up unit vectors gives its matrix.
        """
        identity = np.eye(len(self.R))
        points = [[0.0] * len(identity), *identity.tolist()]
        images = np.array([[self.q(s, point)[0] for s in range(len(identity))] for point in points])
        constant, matrix = images[0], (images[1:] - images[0]).T
        if np.isnan(matrix).any():
            return [shown("V", state, np.nan) for state in range(len(identity))]
        if _is_singular(identity - matrix):
            raise Undefined
        fixed_point = _floored_fixed_point if is_floored else parts.fixed_point
        v: list[float] = fixed_point(matrix, constant).tolist()
        if is_showing():
            for state in range(len(v)):
                (equation,) = self.q(state, v)
                shown("V", state, equation if np.isclose(equation, v[state]) else v[state])
        return [parts.stored["V"](value) for value in v]

    def improve(self) -> tuple[list[float], Table]:
        """Policy iteration: the values, and the actions that may be returned with them."""
        limit, evaluates_last = parts.improvements()
        choices, judge = np.eye(self.R.shape[1]), self._for_greedy_steps()
        actions = np.zeros(len(self.R), dtype=int)
        policy, is_floored = choices[actions], parts.is_evaluation_floored(len(choices))
        for done in numbered("round", range(max(_MOST_ROUNDS, len(actions) + 1))):
            v = self.under(policy.tolist()).solve(is_floored)
            q = judge.table(v)
            scores = parts.compared(q)
            gains = scores.max(axis=1) - scores[np.arange(len(v)), actions] > SMALLEST_GAIN
            improved = np.where(gains, scores.argmax(axis=1), actions)
            is_cut_short = done == limit or (done + 1 == limit and not evaluates_last)
            is_last = is_cut_short or parts.is_stable(gains.tolist())
            remark((is_last, improved.tolist()), partial(_round, actions, v, improved, is_last))
            if is_last:
                best = greedy_actions(q, parts.evaluation_error(self.gamma))
                return v, choices[actions] if done == limit and gains.any() else best
            actions, policy = improved, choices[improved]
            if parts.shares_ties():
                is_best = scores >= scores.max(axis=1, keepdims=True) - SMALLEST_GAIN
                policy = is_best / np.maximum(is_best.sum(axis=1, keepdims=True), 1)
        raise Undefined


def _floored_fixed_point(matrix: Table, constant: Table) -> Table:
    """The V with V = max(0, constant + matrix V). Each pass frees the states that rise above 0."""
    v, is_free = np.zeros(len(constant)), np.zeros(len(constant), dtype=bool)
    while (rises := (constant + matrix @ v > 0) & ~is_free).any():
        is_free |= rises
        v = parts.fixed_point(matrix * is_free[:, None], constant * is_free)
    return v


def _round(actions: Table, v: list[float], improved: Table, is_last: bool) -> str:
    outcome = "it stops" if is_last else f"they change to {improved.tolist()}"
    return f"actions {actions.tolist()} have V = {listed(v)}, and {outcome}"


def greedy_actions(q: Table, error: float = 0.0) -> Table:
    """For each state and action, whether it may be returned as the greedy one."""
    best = best_actions(parts.compared(q), error)
    if is_showing():
        for state, row in enumerate(q.tolist()):
            chosen = " or ".join(map(str, np.flatnonzero(best[state])))
            shown("actions", state, chosen, because=f"Q[{state}] = {listed(row)}")
    return best


def roughly(result: Any, gamma: float) -> Either:
    """A result that rests on `parts.fixed_point`, with the error that this may have left."""
    return Either([result], parts.evaluation_error(gamma))


def _is_singular(matrix: Table) -> bool:
    try:
        return bool(np.abs(np.linalg.inv(matrix)).max() > _SINGULAR)
    except np.linalg.LinAlgError:
        return True


def backups_of(P: Table, R: Table, gamma: float) -> Backups:
    P, R = parts.planned_with(P, R)
    return Backups(parts.transitions(P), R, parts.discount(gamma))


def solve(P: Table, R: Table, policy: Policy, gamma: float) -> list[float]:
    return Backups(*parts.planned_with(P, R), gamma).following(policy).solve()
