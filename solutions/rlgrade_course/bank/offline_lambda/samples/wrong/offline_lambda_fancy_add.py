# Model-written. Expected: last-visit
# Indexed += keeps only the last increment of a repeated state.
import numpy as np


def offline_lambda(episodes, v0, gamma, alpha, lam):
    V = v0.copy()
    for episode in episodes:
        s = np.array([x.state for x in episode])
        G = np.array([x.reward for x in episode], dtype=float)
        for t in range(len(s) - 2, -1, -1):
            G[t] += gamma * (lam * G[t + 1] + (1 - lam) * V[s[t + 1]])
        V[s] += alpha * (G - V[s])
    return V
