# Model-written. Expected: v0-ignored
# v0 gives only the shape; the values start at 0.
import numpy as np


def incremental_mc(episodes, v0, gamma, alpha):
    V = np.zeros_like(v0)
    N = np.zeros_like(v0)
    for episode in episodes:
        G = 0
        for s, _, r, _ in reversed(episode):
            G = r + gamma * G
            N[s] += 1
            V[s] += (1 / N[s] if alpha is None else alpha) * (G - V[s])
    return V
