# Model-written. Expected: terminal-reward-lost
# The reward is weighted by P, so its terminating share is lost.

import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    v = np.zeros(len(R))
    for _ in range(max_sweeps):
        old = v
        v = (policy[:, :, None] * P * (R[:, :, None] + gamma * old)).sum(axis=(1, 2))
        if abs(v - old).max() < tol:
            break
    return v
