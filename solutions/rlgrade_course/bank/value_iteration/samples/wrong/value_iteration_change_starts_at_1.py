# Model-written. Expected: unlisted
# The change starts at 1, so with a tol above that no sweep is made.
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    values, change, sweeps = np.zeros(len(R)), 1.0, 0
    while change >= tol and sweeps < max_sweeps:
        new = (R + gamma * P @ values).max(axis=1)
        values, change, sweeps = new, abs(new - values).max(), sweeps + 1
    return values, (R + gamma * P @ values).argmax(axis=1)
