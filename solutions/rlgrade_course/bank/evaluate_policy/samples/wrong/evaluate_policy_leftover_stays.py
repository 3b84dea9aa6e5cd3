# Model-written. Expected: terminal-bootstrap
# The chance of terminating is treated as staying put.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    for s, a in np.ndindex(*R.shape):
        P[s, a, s] += 1 - P[s, a].sum()
    V = np.zeros(len(P))
    for _ in range(max_sweeps):
        before = V
        V = np.einsum("sa,sa->s", policy, R + gamma * P @ before)
        if np.abs(V - before).max() < tol:
            break
    return V
