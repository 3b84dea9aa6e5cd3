# Model-written. Expected: correct
import numpy as np


def td_lambda(episodes, v0, gamma, alpha, lam):
    V = np.array(v0)
    for episode in episodes:
        z = np.zeros_like(V)
        for s, _, r, s2 in episode:
            delta = r + (gamma * V[s2] if s2 is not None else 0) - V[s]
            z = gamma * lam * z
            z[s] += 1
            V += alpha * delta * z
    return V
