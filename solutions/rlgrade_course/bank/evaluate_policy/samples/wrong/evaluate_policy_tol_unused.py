# Model-written. Expected: tol-ignored
# Always runs max_sweeps sweeps.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    T = np.einsum("sa,sat->st", policy, P)
    r = np.einsum("sa,sa->s", policy, R)
    v = np.zeros_like(r)
    for _ in range(max_sweeps):
        v = r + gamma * T @ v
    return v
