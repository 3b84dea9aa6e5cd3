# Model-written. Expected: max-for-expectation
# The backup takes the best action.

import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    v = np.zeros(R.shape[0])
    for _ in range(max_sweeps):
        v, old = np.max(R + gamma * P @ v, axis=1), v
        if max(abs(v - old)) < tol:
            break
    return v
