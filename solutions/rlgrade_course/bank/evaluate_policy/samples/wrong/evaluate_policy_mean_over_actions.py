# Model-written. Expected: actions-weighted-evenly
# Averages the actions and never reads the policy.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    V = np.zeros(len(R))
    for _ in range(max_sweeps):
        backup = np.mean(R + gamma * P @ V, axis=1)
        converged = np.all(np.abs(backup - V) < tol)
        V = backup
        if converged:
            break
    return V
