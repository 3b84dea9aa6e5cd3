# Model-written. Expected: signed-change
# The largest signed difference is compared with tol.

import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    v = np.zeros(len(R))
    for _ in range(max_sweeps):
        new = np.einsum("sa,sa->s", policy, R + gamma * P @ v)
        if max(new - v) < tol:
            return new
        v = new
    return v
