"""Model-free control. Equation numbers are those of Sutton and Barto, 2nd edition."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from rlgrade_kit import Step
from rlgrade_reference.prediction import Episodes, GymnasiumEnv, episode_returns
from rlgrade_reference.tables import Table, as_table

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    Generator = np.random.Generator


def epsilon_greedy_policy(q: ArrayLike, epsilon: float) -> Table:
    """π(a|s) = ε/A, and 1 − ε more for the best action (section 5.4). Tied ones share it evenly."""
    q = as_table(q)
    is_best = q == q.max(axis=1, keepdims=True)
    return as_table(epsilon / q.shape[1] + (1 - epsilon) * is_best / is_best.sum(1, keepdims=True))


def epsilon_greedy_action(q: ArrayLike, state: int, epsilon: float, rng: Generator) -> int:
    """One draw of a ~ π(·|state), for the ε-greedy π."""
    (chances,) = epsilon_greedy_policy([as_table(q)[state]], epsilon)
    return int(rng.choice(len(chances), p=chances))


def steps_played(env: GymnasiumEnv, act: Callable[[int], int]) -> Iterator[Step]:
    """One episode. Each action is chosen only after the step before it has been used."""
    state, _ = env.reset()
    terminated = truncated = False
    while not (terminated or truncated):
        action = act(state)
        next_state, reward, terminated, truncated, _ = env.step(action)
        yield Step(state, action, reward, None if terminated else next_state)
        state = next_state


def sarsa_steps(env: GymnasiumEnv, act: Callable[[int], int]) -> Iterator[tuple[Step, int | None]]:
    """One episode: each step with the next action, which is chosen before the step is used."""
    state, _ = env.reset()
    action = act(state)
    while True:
        next_state, reward, terminated, truncated, _ = env.step(action)
        if terminated:
            yield Step(state, action, reward, None), None
            return
        next_action = act(next_state)
        yield Step(state, action, reward, next_state), next_action
        if truncated:
            return
        state, action = next_state, next_action


def mc_control(
    env: GymnasiumEnv,
    q0: ArrayLike,
    gamma: float,
    epsilon: float | None,
    n_episodes: int,
    rng: Generator,
) -> Table:
    """On-policy first-visit MC control (section 5.4); `epsilon=None` means 1/k in episode k."""
    q = as_table(q0).copy()
    returns: dict[tuple[int, int], list[float]] = {}
    for k in range(1, n_episodes + 1):
        episode = list(steps_played(env, _acting(q, 1 / k if epsilon is None else epsilon, rng)))
        pairs = [(step.state, step.action) for step in episode]
        for t, (pair, g) in enumerate(zip(pairs, episode_returns(episode, gamma))):
            if pair not in pairs[:t]:
                returns.setdefault(pair, []).append(g)
                q[pair] = sum(returns[pair]) / len(returns[pair])
    return q


def sarsa(
    env: GymnasiumEnv,
    q0: ArrayLike,
    gamma: float,
    alpha: float,
    epsilon: float,
    n_episodes: int,
    rng: Generator,
) -> Table:
    """Q(s,a) += α (r + γ Q(s′,a′) − Q(s,a)) at each step (6.7)."""
    q = as_table(q0).copy()
    for _ in range(n_episodes):
        for (s, a, r, next_state), next_action in sarsa_steps(env, _acting(q, epsilon, rng)):
            target = r if next_state is None else r + gamma * q[next_state, next_action]
            q[s, a] += alpha * (target - q[s, a])
    return q


def q_learning(
    env: GymnasiumEnv,
    q0: ArrayLike,
    gamma: float,
    alpha: float,
    epsilon: float,
    n_episodes: int,
    rng: Generator,
) -> Table:
    """Q(s,a) += α (r + γ max Q(s′,·) − Q(s,a)) at each step (6.8)."""
    q = as_table(q0).copy()
    for _ in range(n_episodes):
        for s, a, r, next_state in steps_played(env, _acting(q, epsilon, rng)):
            target = r if next_state is None else r + gamma * q[next_state].max()
            q[s, a] += alpha * (target - q[s, a])
    return q


def expected_sarsa(
    env: GymnasiumEnv,
    q0: ArrayLike,
    gamma: float,
    alpha: float,
    epsilon: float,
    n_episodes: int,
    rng: Generator,
) -> Table:
    """Q(s,a) += α (r + γ Σ π(a′|s′) Q(s′,a′) − Q(s,a)) at each step, for the ε-greedy π (6.9)."""
    q = as_table(q0).copy()
    for _ in range(n_episodes):
        for s, a, target, next_state in steps_played(env, _acting(q, epsilon, rng)):
            if next_state is not None:
                target += gamma * epsilon_greedy_policy([q[next_state]], epsilon)[0] @ q[next_state]
            q[s, a] += alpha * (target - q[s, a])
    return q


def double_q_learning(
    episodes: Episodes, q0: ArrayLike, gamma: float, alpha: float, rng: Generator
) -> tuple[Table, Table]:
    """Q₁(s,a) += α (r + γ Q₂(s′, argmax Q₁(s′,·)) − Q₁(s,a)), or the reverse, by a coin (6.10)."""
    q1, q2 = as_table(q0).copy(), as_table(q0).copy()
    for episode in episodes:
        for s, a, target, next_state in episode:
            updated, other = (q1, q2) if rng.integers(2) else (q2, q1)
            if next_state is not None:
                target += gamma * other[next_state, updated[next_state].argmax()]
            updated[s, a] += alpha * (target - updated[s, a])
    return q1, q2


def off_policy_mc(
    episodes: Episodes, target: ArrayLike, behaviour: ArrayLike, gamma: float, weighted: bool
) -> Table:
    """Σ ρG over first visits, divided by their number (5.5) or, if `weighted`, by Σ ρ (5.6)."""
    target, behaviour = as_table(target), as_table(behaviour)
    totals, divisors = np.zeros((2, len(target)))
    for episode in episodes:
        states = [step.state for step in episode]
        ratios = [target[s, a] / behaviour[s, a] for s, a, _, _ in episode]
        for t, (state, g) in enumerate(zip(states, episode_returns(episode, gamma))):
            if state not in states[:t]:
                rho = np.prod(ratios[t:])  # (5.3)
                totals[state] += rho * g
                divisors[state] += rho if weighted else 1
    return as_table(totals / np.where(divisors > 0, divisors, 1))


def _acting(q: Table, epsilon: float, rng: Generator) -> Callable[[int], int]:
    """By `q` as it is when asked."""
    return lambda state: epsilon_greedy_action(q, state, epsilon, rng)
