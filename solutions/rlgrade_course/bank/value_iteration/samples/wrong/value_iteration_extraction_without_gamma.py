# Model-written. Expected: greedy-step-incomplete
# V is right, but the final greedy step leaves out the discount.

import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    v = np.zeros(len(R))
    for _ in range(max_sweeps):
        old, v = v, np.amax(R + gamma * P @ v, 1)
        if abs(old - v).max() < tol:
            break
    return v, [int(np.argmax(r + p @ v)) for r, p in zip(R, P)]
