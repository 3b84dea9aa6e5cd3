# Model-written. Expected: correct
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    V = np.zeros(R.shape[0])
    for _ in range(max_sweeps):
        new_V = (R + gamma * P @ V).max(axis=1)
        delta = np.max(np.abs(new_V - V))
        V = new_V
        if delta < tol:
            break
    return V, (R + gamma * P @ V).argmax(axis=1)
