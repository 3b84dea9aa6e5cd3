# Model-written. Expected: signed-change
# The abs is outside the max, so falling values go unseen once one state has settled.
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    V = np.zeros(len(R))
    for _ in range(max_sweeps):
        new = np.max(R + gamma * P @ V, axis=1)
        delta = abs(np.max(new - V))
        V = new
        if delta < tol:
            break
    return V, np.argmax(R + gamma * P @ V, axis=1)
