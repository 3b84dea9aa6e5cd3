# Model-written. Expected: unlisted
# The maximum starts at -999.
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    v = np.zeros(len(R))
    for _ in range(max_sweeps):
        new = np.array([max(-999.0, *row) for row in R + gamma * P @ v])
        change, v = max(abs(new - v)), new
        if change < tol:
            break
    return v, np.argmax(R + gamma * P @ v, axis=1)
