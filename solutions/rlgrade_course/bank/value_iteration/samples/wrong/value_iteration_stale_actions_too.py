# Model-written. Expected: stale-actions
# The actions are greedy for the previous sweep's V.

import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    V, Q = np.zeros(len(R)), R
    for _ in range(max_sweeps):
        Q = R + gamma * P @ V
        gap = abs(Q.max(1) - V).max()
        V = Q.max(1)
        if gap < tol:
            break
    return V, Q.argmax(1)
