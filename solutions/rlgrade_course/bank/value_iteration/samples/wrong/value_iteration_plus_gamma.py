# Model-written. Expected: gamma-added
# Each successor is worth gamma + V.
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    V = np.zeros(len(R))
    for _ in range(max_sweeps):
        Q = R + P @ (gamma + V)
        change = abs(Q.max(1) - V).max()
        V = Q.max(1)
        if change < tol:
            break
    return V, np.argmax(R + P @ (gamma + V), 1)
