# Model-written. Expected: last-step-dropped
# Leaves the loop on the terminal step before learning from it.
import numpy as np


def td_lambda(episodes, v0, gamma, alpha, lam):
    V = v0.copy()
    for episode in episodes:
        e = np.zeros(len(V))
        for s, _, r, s_next in episode:
            if s_next is None:
                break
            e[s] += 1
            V += alpha * (r + gamma * V[s_next] - V[s]) * e
            e *= gamma * lam
    return V
