# Model-written. Expected: v0-ignored, replacing-traces
# V starts from zeros, and traces are set to 1.

import numpy as np


def offline_lambda(episodes, v0, gamma, alpha, lam):
    V = np.zeros(len(v0))
    for ep in episodes:
        e, total = np.zeros((2, len(V)))
        for s, _, r, j in ep:
            e *= gamma * lam
            e[s] = 1
            total += e * (r - V[s] + (0 if j is None else gamma * V[j]))
        V += alpha * total
    return V
