"""Dynamic programming. Equation numbers are those of Sutton and Barto, 2nd edition.

What a row of `P[S,A,S]` lacks to 1 is the chance of terminating.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from rlgrade_reference.sweeps import sweep_until
from rlgrade_reference.tables import Actions, Table, as_table

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# A smaller difference between two action values is rounding, not a gain.
SMALLEST_GAIN = 1e-9


def markov_reward_process(P: ArrayLike, R: ArrayLike, policy: ArrayLike) -> tuple[Table, Table]:
    """The transitions [S,S] and mean rewards [S] of following `policy`."""
    policy = as_table(policy)
    return np.einsum("sa,sat->st", policy, as_table(P)), (policy * as_table(R)).sum(axis=1)


def evaluate_policy(
    P: ArrayLike,
    R: ArrayLike,
    policy: ArrayLike,
    gamma: float,
    max_sweeps: int,
    tol: float,
    *,
    history: list[Table] | None = None,
) -> Table:
    """Synchronous sweeps of V ← r_π + γ P_π V, from zeros (4.5)."""
    transitions, rewards = markov_reward_process(P, R, policy)
    return sweep_until(
        lambda v: rewards + gamma * (transitions @ v), len(rewards), max_sweeps, tol, history
    )


def solve_policy(P: ArrayLike, R: ArrayLike, policy: ArrayLike, gamma: float) -> Table:
    """The solution of the Bellman equation V = r_π + γ P_π V (4.4)."""
    transitions, rewards = markov_reward_process(P, R, policy)
    return as_table(np.linalg.solve(np.eye(len(rewards)) - gamma * transitions, rewards))


def action_values(P: ArrayLike, R: ArrayLike, v: ArrayLike, gamma: float) -> Table:
    """Q = R + γ P v (4.6)."""
    return as_table(R) + gamma * (as_table(P) @ as_table(v))


def value_iteration(
    P: ArrayLike,
    R: ArrayLike,
    gamma: float,
    max_sweeps: int,
    tol: float,
    *,
    history: list[Table] | None = None,
) -> tuple[Table, Actions]:
    """Synchronous sweeps of V ← max_a Q from zeros (4.10), and the actions greedy for that V."""
    P, R = as_table(P), as_table(R)
    v = sweep_until(
        lambda v: action_values(P, R, v, gamma).max(axis=1), len(R), max_sweeps, tol, history
    )
    return v, action_values(P, R, v, gamma).argmax(axis=1)


def policy_iteration(P: ArrayLike, R: ArrayLike, gamma: float) -> tuple[Table, Actions]:
    """Evaluate exactly and improve greedily (4.9), from action 0, until no state gains."""
    P, R = as_table(P), as_table(R)
    n_states, n_actions = R.shape
    actions: Actions = np.zeros(n_states, dtype=np.intp)
    while True:
        v = solve_policy(P, R, np.eye(n_actions)[actions], gamma)
        q = action_values(P, R, v, gamma)
        gains = q.max(axis=1) - q[np.arange(n_states), actions] > SMALLEST_GAIN
        if not gains.any():
            return v, actions
        actions = np.where(gains, q.argmax(axis=1), actions)
