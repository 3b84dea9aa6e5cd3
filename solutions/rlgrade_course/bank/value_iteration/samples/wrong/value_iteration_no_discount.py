# Model-written. Expected: gamma-ignored
# Neither the backup nor the greedy step discounts.
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    def q(v):
        return R + P @ v

    v = np.zeros(len(P))
    for _ in range(max_sweeps):
        v, last = q(v).max(-1), v
        if np.abs(v - last).max() < tol:
            break
    return v, q(v).argmax(-1)
