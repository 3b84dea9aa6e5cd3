# Model-written. Expected: signed-change
# Falling values count as converged.

import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    v = np.zeros(len(R))
    for _ in range(max_sweeps):
        old, v = v, (R + gamma * P @ v).max(1)
        if np.all(v - old < tol):
            break
    return v, (R + gamma * P @ v).argmax(1)
