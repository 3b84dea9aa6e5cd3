# Model-written. Expected: batch-online-updates, gamma-ignored
# V changes within the sweep, and returns are undiscounted.

import numpy as np


def batch_mc(episodes, n_states, gamma, alpha, max_sweeps, tol):
    data = [(x.state, sum(y.reward for y in ep[t:])) for ep in episodes for t, x in enumerate(ep)]
    v = np.zeros(n_states)
    for _ in range(max_sweeps):
        before = v.copy()
        for s, g in data:
            v[s] += alpha * (g - v[s])
        if abs(v - before).max() < tol:
            break
    return v
