"""The functions of `planning`, from parts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from rlgrade.authoring import Either, is_showing, numbered, shown, worked
from rlgrade_course.leeway import best_actions
from rlgrade_course.models import parts
from rlgrade_course.models.common import set_value, swept
from rlgrade_course.models.parts import Table
from rlgrade_reference.planning import SMALLEST_GAIN

Policy = Sequence[Sequence[float]]


class _Model:
    """Action values, one at a time, so that a sweep can be made in place."""

    def __init__(self, P: Table, R: Table, gamma: float) -> None:
        self.gamma = gamma
        self.rewards: list[list[float]] = R.tolist()
        self.moves = [
            [[(worked(p), s) for s, p in enumerate(row) if p] for row in by_action]
            for by_action in P.tolist()
        ]

    def q(self, state: int, v: Sequence[float]) -> list[float]:
        return [
            parts.backup(reward, self.gamma, self._following(state, moves, v))
            for reward, moves in zip(self.rewards[state], self.moves[state])
        ]

    @staticmethod
    def _following(state: int, moves: list[tuple[float, int]], v: Sequence[float]) -> float:
        terms = [p * v[s] for p, s in moves]
        after_end = parts.after_missing_mass(state)
        if after_end is not None:
            terms.append((1 - sum(p for p, _ in moves)) * v[after_end])
        return sum(terms) if terms else 0.0

    def value(self, state: int, v: Sequence[float], policy: Policy | None) -> float:
        q = self.q(state, v)
        if policy is None:
            return max(q)
        terms = [p * each for p, each in zip(policy[state], q) if p]
        return sum(terms) if terms else 0.0

    def sweeps(self, policy: Policy | None, max_sweeps: int, tol: float) -> Either:
        def sweep(v: list[float]) -> list[float]:
            reads = parts.backup_reads(v)
            for state in range(len(v)):
                set_value(v, state, self.value(state, reads, policy))
            return v

        return swept(sweep, len(self.rewards), max_sweeps, tol)

    def table(self, v: Sequence[float]) -> Table:
        return np.array([self.q(state, v) for state in range(len(v))])

    def solve(self, policy: Policy) -> list[float]:
        """The backup is affine in V, mistaken or not, so unit vectors give its matrix."""
        states = range(len(policy))
        points = [[0.0] * len(policy), *np.eye(len(policy)).tolist()]
        constant, *columns = np.array([[self.value(s, v, policy) for s in states] for v in points])
        matrix = parts.policy_transitions((np.array(columns) - constant).T / (self.gamma or 1))
        v: list[float] = np.linalg.solve(
            np.eye(len(policy)) - self.gamma * matrix, constant
        ).tolist()
        if any(value != value for value in v):
            return [shown("V", state, np.nan) for state in states]
        for state in states if is_showing() else ():
            equation = self.value(state, v, policy)
            shown("V", state, equation if np.isclose(equation, v[state]) else v[state])
        return [parts.stored("V", value) for value in v]

    def improve(self) -> tuple[list[float], Table]:
        """The values, and the actions that may be returned with them."""
        limit, evaluates_last = parts.improvements()
        choices = np.eye(len(self.rewards[0]))
        actions = np.zeros(len(self.rewards), dtype=int)
        for done in numbered("round", range(limit + 1)):
            v = self.solve(choices[actions].tolist())
            q = self.table(v)
            gains = q.max(axis=1) - q[np.arange(len(v)), actions] > SMALLEST_GAIN
            if not gains.any() or (done == limit - 1 and not evaluates_last):
                break
            if done == limit:
                return v, choices[actions]
            actions = np.where(gains, q.argmax(axis=1), actions)
        return v, best_actions(q)


def _model(P: Table, R: Table, gamma: float) -> _Model:
    return _Model(parts.transitions(P), R, parts.discount(gamma))


def _weights(policy: Policy) -> Policy:
    return [parts.action_weights(row) for row in policy]


def solve(P: Table, R: Table, policy: Policy, gamma: float) -> list[float]:
    return _Model(P, R, gamma).solve(_weights(policy))


def evaluate_policy(
    P: Table, R: Table, policy: Table, gamma: float, max_sweeps: int, tol: float
) -> Either:
    weights = _weights(policy.tolist()) if parts.evaluates_policy() else None
    return _model(P, R, gamma).sweeps(weights, max_sweeps, tol)


def solve_policy(P: Table, R: Table, policy: Table, gamma: float) -> list[float]:
    model = _model(P, R, gamma)
    return (
        model.solve(_weights(policy.tolist())) if parts.evaluates_policy() else model.improve()[0]
    )


def action_values(P: Table, R: Table, v: Table, gamma: float) -> list[list[float]]:
    model = _model(P, R, gamma)
    return [
        [shown("Q", (s, a), parts.stored("V", q)) for a, q in enumerate(model.q(s, v.tolist()))]
        for s in range(len(v))
    ]


def value_iteration(P: Table, R: Table, gamma: float, max_sweeps: int, tol: float) -> Either:
    model = _model(P, R, gamma)
    return Either((v, best_actions(model.table(v))) for v in model.sweeps(None, max_sweeps, tol))


def policy_iteration(P: Table, R: Table, gamma: float) -> tuple[Any, Table]:
    return _model(P, R, gamma).improve()
