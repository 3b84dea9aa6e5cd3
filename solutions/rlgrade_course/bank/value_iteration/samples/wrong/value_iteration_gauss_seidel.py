# Model-written. Expected: in-place-sweep
# Values are overwritten within the sweep.

import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    V = np.zeros(len(R))
    for _ in range(max_sweeps):
        delta = 0
        for s, old in enumerate(V):
            V[s] = max(R[s] + gamma * P[s] @ V)
            delta = max(delta, abs(V[s] - old))
        if delta < tol:
            break
    return V, np.argmax(R + gamma * P @ V, 1)
