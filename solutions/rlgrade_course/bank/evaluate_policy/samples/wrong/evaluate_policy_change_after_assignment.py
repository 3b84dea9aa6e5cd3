# Model-written. Expected: single-sweep
# The change is measured after V is replaced, so it is 0 and any positive tol stops the loop.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    V = np.zeros(len(P))
    for _ in range(max_sweeps):
        V_new = (policy * (R + gamma * P @ V)).sum(axis=1)
        V = V_new
        if np.abs(V_new - V).max() < tol:
            break
    return V
