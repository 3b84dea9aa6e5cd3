# Model-written. Expected: max-for-expectation
# Takes the best action's value, not the policy's mean.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    v = np.zeros(P.shape[0])
    for _ in range(max_sweeps):
        q = R + gamma * np.einsum("ijk,k->ij", P, v)
        v, old = q.max(axis=1), v
        if abs(v - old).max() < tol:
            break
    return v
