# Model-written. Expected: correct
import numpy as np


def offline_lambda(episodes, v0, gamma, alpha, lam):
    V = v0.copy()
    for ep in episodes:
        e, total = np.zeros(len(V)), np.zeros(len(V))
        for s, a, r, ns in ep:
            e *= gamma * lam
            e[s] += 1.0
            total += (r - V[s] + (0 if ns is None else gamma * V[ns])) * e
        V = V + alpha * total
    return V
