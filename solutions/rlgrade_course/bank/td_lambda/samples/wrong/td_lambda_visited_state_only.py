# Model-written. Expected: current-state-only
# Only the visited state is moved, by its own trace.
import numpy as np


def td_lambda(episodes, v0, gamma, alpha, lam):
    V = np.array(v0)
    for ep in episodes:
        e = np.zeros(V.shape)
        for s, _, r, s2 in ep:
            e = gamma * lam * e
            e[s] += 1
            delta = r - V[s] if s2 is None else r + gamma * V[s2] - V[s]
            V[s] += alpha * delta * e[s]
    return V
