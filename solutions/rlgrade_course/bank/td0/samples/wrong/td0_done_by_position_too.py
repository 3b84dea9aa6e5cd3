# Model-written. Expected: truncation-as-terminal
# The last step never bootstraps.

import numpy as np


def td0(episodes, v0, gamma, alpha):
    V, N = v0.copy(), np.zeros(len(v0))
    for ep in episodes:
        for t, (s, a, r, j) in enumerate(ep):
            done = t == len(ep) - 1
            N[s] += 1
            target = r if done else r + gamma * V[j]
            V[s] += (target - V[s]) * (1 / N[s] if alpha is None else alpha)
    return V
