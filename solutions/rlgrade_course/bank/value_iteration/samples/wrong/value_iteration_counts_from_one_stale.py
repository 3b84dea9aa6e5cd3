# Model-written. Expected: sweeps-off-by-one, stale-actions
# With max_sweeps = 1 no sweep is made, so the actions stay as they began.
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    v, actions = np.zeros(len(P)), np.zeros(len(P), dtype=int)
    for _ in range(1, max_sweeps):
        q = R + gamma * P @ v
        before, v, actions = v, q.max(axis=1), q.argmax(axis=1)
        if np.abs(v - before).max() < tol:
            break
    return v, actions
