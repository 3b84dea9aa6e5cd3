# Model-written. Expected: stopping-norm
# The L2 norm stops late, and leaving out the last sweep hides that where states are few.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    v = np.zeros(len(P))
    for _ in range(max_sweeps):
        backed_up = (policy * (R + gamma * P @ v)).sum(axis=1)
        if np.linalg.norm(backed_up - v) < tol:
            break
        v = backed_up
    return v
