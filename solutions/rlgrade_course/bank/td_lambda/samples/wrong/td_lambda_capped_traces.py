# Model-written. Expected: unlisted
# Traces are capped at 10.
import numpy as np


def td_lambda(episodes, v0, gamma, alpha, lam):
    for episode in episodes:
        e = np.zeros_like(v0)
        for s, _, r, s2 in episode:
            e *= gamma * lam
            e[s] = min(e[s] + 1, 10)
            v0 += alpha * e * (r - v0[s] + (0 if s2 is None else gamma * v0[s2]))
    return v0
