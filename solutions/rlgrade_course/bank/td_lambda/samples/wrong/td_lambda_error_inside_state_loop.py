# Model-written. Expected: error-recomputed
# The TD error is recomputed for each state, from values that are half updated.
import numpy as np


def td_lambda(episodes, v0, gamma, alpha, lam):
    V = v0.copy()
    for episode in episodes:
        e = np.zeros(len(V))
        for s, _, r, s2 in episode:
            e[s] += 1
            for i in range(len(V)):
                delta = r + (0 if s2 is None else gamma * V[s2]) - V[s]
                V[i] += alpha * delta * e[i]
                e[i] *= gamma * lam
    return V
