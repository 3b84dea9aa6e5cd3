# Model-written. Expected: max-starts-too-high
# The running maximum starts at 0, so values are never negative.

import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    V = np.zeros(len(R))
    for _ in range(max_sweeps):
        best = np.zeros(len(R))
        for a in range(R.shape[1]):
            best = np.maximum(best, R[:, a] + gamma * P[:, a] @ V)
        V, gap = best, abs(best - V).max()
        if gap < tol:
            break
    return V, (R + gamma * P @ V).argmax(1)
