# Model-written. Expected: max-sweeps-ignored
# It stops only once both limits are met.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    v, change, done = np.zeros(len(P)), np.inf, 0
    while change > tol or done < max_sweeps:
        before, v = v, (policy * (R + gamma * P @ v)).sum(axis=1)
        change, done = abs(v - before).max(), done + 1
    return v
