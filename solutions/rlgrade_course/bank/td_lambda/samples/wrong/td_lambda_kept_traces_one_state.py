# Model-written. Expected: traces-not-reset, current-state-only
# Traces last across episodes, and only the visited state is moved.
import numpy as np


def td_lambda(episodes, v0, gamma, alpha, lam):
    V, e = v0.copy(), np.zeros(len(v0))
    for s, _, r, nxt in (step for episode in episodes for step in episode):
        e[s] += 1
        delta = r + (gamma * V[nxt] if nxt is not None else 0.0) - V[s]
        V[s] += alpha * e[s] * delta
        e *= gamma * lam
    return V
