# Model-written. Expected: traces-not-reset
# The backward view keeps its trace between episodes.
import numpy as np


def offline_lambda(episodes, v0, gamma, alpha, lam):
    V, e = v0.copy(), np.zeros_like(v0)
    for episode in episodes:
        change = np.zeros_like(V)
        for s, _, r, nxt in episode:
            e = gamma * lam * e
            e[s] += 1
            change += alpha * e * (r + gamma * (0 if nxt is None else V[nxt]) - V[s])
        V += change
    return V
