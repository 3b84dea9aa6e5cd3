# Model-written. Expected: gamma-ignored
# The backup never multiplies by gamma.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    V = np.zeros(len(R))
    for _ in range(max_sweeps):
        V_new = np.array([policy[s] @ (R[s] + P[s] @ V) for s in range(len(R))])
        diff = np.max(np.abs(V_new - V))
        V = V_new
        if diff < tol:
            break
    return V
