# Model-written. Expected: correct
import numpy as np


def incremental_mc(episodes, v0, gamma, alpha):
    v = v0.copy()
    n = np.zeros(len(v0), dtype=int)
    for episode in episodes:
        for t, step in enumerate(episode):
            g = sum(gamma**k * later.reward for k, later in enumerate(episode[t:]))
            n[step.state] += 1
            lr = 1 / n[step.state] if alpha is None else alpha
            v[step.state] += lr * (g - v[step.state])
    return v
