# Model-written. Expected: single-sweep
# Both names refer to one array, so the change is always 0.

import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    old = new = np.zeros(len(R))
    for _ in range(max_sweeps):
        new[:] = (policy * (R + gamma * P @ old)).sum(1)
        if abs(new - old).max() <= tol:
            break
        old = new
    return new
