# Model-written. Expected: integer-array
# V is made with zeros_like of the int action table.
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    actions = np.zeros(len(R), dtype=int)
    V = np.zeros_like(actions)
    for _ in range(max_sweeps):
        old = V.copy()
        V[:] = np.max(R + gamma * P @ old, axis=1)
        if np.max(np.abs(V - old)) < tol:
            break
    actions[:] = np.argmax(R + gamma * P @ V, axis=1)
    return V, actions
