# Model-written. Expected: signed-change
# Falling values look converged.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    value = np.zeros(len(policy))
    for _ in range(max_sweeps):
        updated = np.sum(policy * (R + gamma * P.dot(value)), axis=1)
        delta = np.max(updated - value)
        value = updated
        if delta < tol:
            break
    return list(value)
