# Model-written. Expected: v0-ignored, count-off-by-one
# V starts at zero, and N starts at one and is raised before use.

import numpy as np


def incremental_mc(episodes, v0, gamma, alpha):
    V, N = np.zeros_like(v0), np.ones_like(v0)
    for ep in episodes:
        for t, x in enumerate(ep):
            G = sum(gamma ** (k - t) * ep[k].reward for k in range(t, len(ep)))
            N[x.state] += 1
            lr = alpha if alpha is not None else 1 / N[x.state]
            V[x.state] += lr * (G - V[x.state])
    return V
