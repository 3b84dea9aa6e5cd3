"""Between TD(0) and Monte Carlo. Equation numbers are those of Sutton and Barto, 2nd edition.

Every episode here is complete.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from rlgrade_kit import Step
from rlgrade_reference.prediction import Episodes, first_visit_mc
from rlgrade_reference.tables import Actions, Table, as_table, working_copy

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def n_step_td(episodes: Episodes, v0: ArrayLike, gamma: float, alpha: float, n: int) -> Table:
    """V(s_t) += α (G_{t:t+n} − V(s_t)) for t = 0, 1, … (7.1, 7.2)."""
    v = working_copy(v0)
    for episode in episodes:
        rewards = [step.reward for step in episode]
        for t, (state, _, _, _) in enumerate(episode):
            g = v[episode[t + n].state] if t + n < len(episode) else 0.0
            for reward in reversed(rewards[t : t + n]):
                g = reward + gamma * g
            v[state] += alpha * (g - v[state])
    return as_table(v)


def lambda_returns(episode: Sequence[Step], v: ArrayLike, gamma: float, lam: float) -> Table:
    """The λ-returns (12.3), by the recursion G_t = r_t + γ ((1 − λ) V(s′) + λ G_{t+1})."""
    values = working_copy(v)
    returns = []
    g = 0.0
    for _, _, reward, next_state in reversed(episode):
        onward = 0.0 if next_state is None else (1 - lam) * values[next_state] + lam * g
        g = reward + gamma * onward
        returns.append(g)
    return as_table(returns[::-1])


def eligibility_traces(states: Sequence[int], n_states: int, gamma: float, lam: float) -> Table:
    """The accumulating trace after the last of `states`: e ← γλ e, then e(s) += 1 (12.5)."""
    traces: Table = np.zeros(n_states)
    for state in states:
        traces *= gamma * lam
        traces[state] += 1
    return traces


def td_lambda(episodes: Episodes, v0: ArrayLike, gamma: float, alpha: float, lam: float) -> Table:
    """The online backward view: V += α δ e at each step, e reset each episode (12.5 to 12.7)."""
    v = working_copy(v0)
    for episode in episodes:
        traces: dict[int, float] = {}
        for state, _, reward, next_state in episode:
            target = reward if next_state is None else reward + gamma * v[next_state]
            error = target - v[state]
            traces[state] = traces.get(state, 0.0) + 1
            for visited, trace in traces.items():
                v[visited] += alpha * error * trace
                traces[visited] = gamma * lam * trace
    return as_table(v)


def offline_lambda(
    episodes: Episodes, v0: ArrayLike, gamma: float, alpha: float, lam: float
) -> Table:
    """V(s) += α Σ (G^λ − V(s)) at the end of each episode, V frozen during it (section 12.1)."""
    v = working_copy(v0)
    for episode in episodes:
        frozen = v.copy()
        targets = working_copy(lambda_returns(episode, frozen, gamma, lam))
        for (state, _, _, _), g in zip(episode, targets):
            v[state] += alpha * (g - frozen[state])
    return as_table(v)


def mc_q(episodes: Episodes, n_states: int, n_actions: int, gamma: float) -> Table:
    """Q(s, a) = the mean return from the pair's first visit in each episode (section 5.2)."""
    q = first_visit_mc(_over_pairs(episodes, n_actions), n_states * n_actions, gamma)
    return q.reshape(n_states, n_actions)


def n_step_q(episodes: Episodes, q0: ArrayLike, gamma: float, alpha: float, n: int) -> Table:
    """`n_step_td` for Q, bootstrapping from the action that was really taken (7.4, 7.5)."""
    q0 = as_table(q0)
    q = n_step_td(_over_pairs(episodes, q0.shape[1]), q0.ravel(), gamma, alpha, n)
    return q.reshape(q0.shape)


def greedy_policy(q: ArrayLike) -> Actions:
    """argmax_a Q(s, a) for each state (4.9); the lowest action on ties."""
    actions: Actions = as_table(q).argmax(axis=1)
    return actions


def bias_variance(estimates: ArrayLike, truth: float) -> tuple[float, float, float]:
    """`(bias, variance, mse)`. The variance divides by n, so mse = bias² + variance."""
    errors = as_table(estimates) - truth
    return float(errors.mean()), float(errors.var()), float((errors**2).mean())


def weighted_rms(v: ArrayLike, truth: ArrayLike, weights: ArrayLike) -> float:
    """sqrt(Σ w (v − truth)² / Σ w): the root of the mean squared value error (9.1)."""
    return math.sqrt(np.average((as_table(v) - as_table(truth)) ** 2, weights=as_table(weights)))


def _over_pairs(episodes: Episodes, n_actions: int) -> Episodes:
    """The same episodes with each (state, action) as a state, whose V is the flattened Q."""
    relabelled = []
    for episode in episodes:
        pairs = [step.state * n_actions + step.action for step in episode]
        following: list[int | None] = [*pairs[1:], None]
        relabelled.append(
            [
                Step(pair, 0, step.reward, next_pair)
                for pair, step, next_pair in zip(pairs, episode, following)
            ]
        )
    return relabelled
