# Model-written. Expected: signed-change
# The stopping test takes the largest signed change.
import itertools

import numpy as np


def batch_td(episodes, n_states, gamma, alpha, max_sweeps, tol):
    v = np.zeros(n_states)
    for _ in range(max_sweeps):
        d = np.zeros(n_states)
        for s, _, r, j in itertools.chain(*episodes):
            d[s] += alpha * (r - v[s] + (0 if j is None else gamma * v[j]))
        v += d
        if d.max() < tol:
            break
    return v
