# Model-written. Expected: unlisted
# The sum is applied after each episode rather than after the sweep.

import numpy as np


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    v = np.zeros(n_states)
    for _ in range(max_sweeps):
        start = v.copy()
        for ep in episodes:
            frozen = v.copy()
            for s, _, r, j in ep:
                v[s] += alpha * (r - frozen[s] + (0 if j is None else gamma * frozen[j]))
        if abs(v - start).max() < tol:
            break
    return v
