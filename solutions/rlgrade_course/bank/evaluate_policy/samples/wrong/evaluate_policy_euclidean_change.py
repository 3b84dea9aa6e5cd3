# Model-written. Expected: stopping-norm
# np.linalg.norm is the L2 norm.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    v, change, done = np.zeros(len(P)), np.inf, 0
    while change >= tol and done < max_sweeps:
        before, v = v, (policy * (R + gamma * P @ v)).sum(axis=1)
        change, done = np.linalg.norm(v - before), done + 1
    return v
