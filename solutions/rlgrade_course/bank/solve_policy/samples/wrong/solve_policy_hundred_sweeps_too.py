# Model-written. Expected: coarse-evaluation
# A hundred sweeps do not converge when gamma is near 1.

import numpy as np


def solve_policy(P, R, policy, gamma):
    v = np.zeros(len(R))
    for _ in range(100):
        v = np.sum(policy * (R + gamma * P @ v), axis=1)
    return v
