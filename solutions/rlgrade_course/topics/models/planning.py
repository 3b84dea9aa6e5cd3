"""Shared models of planning with a model."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rlgrade.authoring import Either, Undefined, is_showing, numbered, shown, worked
from rlgrade_course.topics import parts
from rlgrade_course.topics.leeway import best_actions
from rlgrade_course.topics.models.common import set_value, swept
from rlgrade_course.topics.parts import Table
from rlgrade_reference.planning import SMALLEST_GAIN

Policy = Sequence[Sequence[float]]
_SINGULAR = 1e9
_MOST_ROUNDS = 12


class Backups:
    """Action values, one at a time, so that a sweep can be made in place."""

    def __init__(self, P: Table, R: Table, gamma: float) -> None:
        self.P, self.R, self.gamma = P, R, gamma
        self._rewards: list[list[float]] = R.tolist()
        self._moves = [
            [[(worked(p), s) for s, p in enumerate(row) if p] for row in by_action]
            for by_action in P.tolist()
        ]

    def under(self, policy: Policy) -> Backups:
        """A model with one action: following the policy."""
        P = parts.policy_transitions(np.einsum("sa,sat->st", policy, self.P))
        return Backups(P[:, None, :], (self.R * policy).sum(axis=1, keepdims=True), self.gamma)

    def q(self, state: int, v: Sequence[float]) -> list[float]:
        after_end = parts.after_missing_mass(state)
        values = []
        for reward, moves in zip(self._rewards[state], self._moves[state]):
            following = [(p, v[s]) for p, s in moves]
            if after_end is not None:
                following.append((1 - sum(p for p, _ in moves), v[after_end]))
            values.append(parts.expected_backup(reward, self.gamma, following))
        return values

    def table(self, v: Sequence[float]) -> Table:
        return np.array([self.q(state, v) for state in range(len(v))])

    def sweeps(self, max_sweeps: int, tol: float) -> Either:
        def sweep(v: list[float]) -> list[float]:
            reads = parts.backup_reads(v)
            for state in range(len(v)):
                set_value(v, state, max(self.q(state, reads)))
            return v

        return swept(sweep, len(self.R), max_sweeps, tol)

    def solve(self) -> list[float]:
        """One action's backup is affine in V, mistaken or not, so unit vectors give its matrix."""
        identity = np.eye(len(self.R))
        points = [[0.0] * len(identity), *identity.tolist()]
        constant, *columns = (self.table(point)[:, 0] for point in points)
        matrix = (np.array(columns) - constant).T
        if np.isnan(matrix).any():
            return [shown("V", state, np.nan) for state in range(len(identity))]
        if _is_singular(identity - matrix):
            raise Undefined
        v: list[float] = parts.fixed_point(matrix, constant).tolist()
        for state in range(len(v)) if is_showing() else ():
            (equation,) = self.q(state, v)
            shown("V", state, equation if np.isclose(equation, v[state]) else v[state])
        return [parts.stored["V"](value) for value in v]

    def improve(self) -> tuple[list[float], Table]:
        """The values, and the actions that may be returned with them."""
        limit, evaluates_last = parts.improvements()
        choices = np.eye(self.R.shape[1])
        actions = np.zeros(len(self.R), dtype=int)
        for done in numbered("round", range(max(_MOST_ROUNDS, len(actions) + 1))):
            v = self.under(choices[actions].tolist()).solve()
            q = self.table(v)
            gains = q.max(axis=1) - q[np.arange(len(v)), actions] > SMALLEST_GAIN
            if not gains.any() or (done + 1 == limit and not evaluates_last):
                return v, best_actions(q)
            if done == limit:
                return v, choices[actions]
            actions = np.where(gains, q.argmax(axis=1), actions)
        raise Undefined


def _is_singular(matrix: Table) -> bool:
    try:
        return bool(np.abs(np.linalg.inv(matrix)).max() > _SINGULAR)
    except np.linalg.LinAlgError:
        return True


def backups_of(P: Table, R: Table, gamma: float) -> Backups:
    return Backups(parts.transitions(P), R, parts.discount(gamma))


def policy_weights(policy: Policy) -> Policy:
    return [parts.action_weights(row) for row in policy]


def solve(P: Table, R: Table, policy: Policy, gamma: float) -> list[float]:
    return Backups(P, R, gamma).under(policy_weights(policy)).solve()
