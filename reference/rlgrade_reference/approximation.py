"""Linear function approximation. Equation numbers are those of Sutton and Barto, 2nd edition."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from rlgrade_reference.control import epsilon_greedy_action, sarsa_steps
from rlgrade_reference.prediction import Episodes, GymnasiumEnv, episode_returns
from rlgrade_reference.tables import Table, as_table

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    Generator = np.random.Generator


def gradient_mc(
    episodes: Episodes,
    features: ArrayLike,
    w0: ArrayLike,
    gamma: float,
    alpha: float,
    *,
    backwards: bool = False,
) -> Table:
    """w += α (G − w·x(s)) x(s) at every visit (9.7).

    `backwards` walks each episode from its end, which is as right as walking it forwards.
    """
    x, w = as_table(features), as_table(w0).copy()
    for episode in episodes:
        targets = list(zip(episode, episode_returns(episode, gamma)))
        for (s, _, _, _), g in reversed(targets) if backwards else targets:
            w += alpha * (g - w @ x[s]) * x[s]
    return w


def semi_gradient_td(
    episodes: Episodes, features: ArrayLike, w0: ArrayLike, gamma: float, alpha: float
) -> Table:
    """w += α (r + γ w·x(s′) − w·x(s)) x(s) at each step (9.9)."""
    x, w = as_table(features), as_table(w0).copy()
    for episode in episodes:
        for s, _, r, next_state in episode:
            target = r if next_state is None else r + gamma * w @ x[next_state]
            w += alpha * (target - w @ x[s]) * x[s]
    return w


def lstd(episodes: Episodes, features: ArrayLike, gamma: float, ridge: float) -> Table:
    """The TD fixed point w = A⁻¹ b (9.21)."""
    return as_table(np.linalg.solve(*lstd_system(episodes, features, gamma, ridge)))


def lstd_system(
    episodes: Episodes, features: ArrayLike, gamma: float, ridge: float
) -> tuple[Table, Table]:
    """A = Σ x(s) (x(s) − γ x(s′))ᵀ + ridge · I and b = Σ r x(s) (9.20)."""
    x = as_table(features)
    A, b = ridge * np.eye(x.shape[1]), np.zeros(x.shape[1])
    for episode in episodes:
        for s, _, r, next_state in episode:
            A += np.outer(x[s], x[s] if next_state is None else x[s] - gamma * x[next_state])
            b += r * x[s]
    return as_table(A), as_table(b)


def dqn_targets(
    rewards: ArrayLike,
    terminated: ArrayLike,
    next_online: ArrayLike,
    next_target: ArrayLike,
    gamma: float,
    double: bool,
) -> Table:
    """r + γ Q_target(s′, a*), where a* is best for the target network (16.3).

    If `double`, a* is best for the online one (van Hasselt, Guez and Silver, 2016).
    """
    best = as_table(next_online if double else next_target).argmax(axis=1)
    values = as_table(next_target)[np.arange(len(best)), best]
    return as_table(as_table(rewards) + gamma * np.where(terminated, 0.0, values))


def semi_gradient_sarsa(
    env: GymnasiumEnv,
    features: ArrayLike,
    w0: ArrayLike,
    gamma: float,
    alpha: float,
    epsilon: float,
    n_episodes: int,
    rng: Generator,
) -> Table:
    """w += α (r + γ w·x(s′,a′) − w·x(s,a)) x(s,a) at each step (10.2)."""
    x, w = as_table(features), as_table(w0).copy()

    def act(state: int) -> int:
        return epsilon_greedy_action([x[state] @ w], 0, epsilon, rng)

    for _ in range(n_episodes):
        for (s, a, r, next_state), next_action in sarsa_steps(env, act):
            target = r if next_state is None else r + gamma * w @ x[next_state, next_action]
            w += alpha * (target - w @ x[s, a]) * x[s, a]
    return w


class LinearQAgent:
    """Semi-gradient Q-learning (16.3), with Q(s,a) = w·x(s,a)."""

    def __init__(
        self,
        features: ArrayLike,
        w0: ArrayLike,
        gamma: float,
        alpha: float,
        epsilon: float,
        rng: Generator,
    ) -> None:
        self._x, self._w = as_table(features), as_table(w0).copy()
        self._gamma, self._alpha, self._epsilon, self._rng = gamma, alpha, epsilon, rng

    def q_values(self, state: int) -> Table:
        return as_table(self._x[state] @ self._w)

    def act(self, state: int) -> int:
        return epsilon_greedy_action([self.q_values(state)], 0, self._epsilon, self._rng)

    def learn(self, state: int, action: int, reward: float, next_state: int | None) -> None:
        following = 0.0 if next_state is None else self.q_values(next_state).max()
        error = reward + self._gamma * following - self.q_values(state)[action]
        self._w += self._alpha * error * self._x[state, action]
