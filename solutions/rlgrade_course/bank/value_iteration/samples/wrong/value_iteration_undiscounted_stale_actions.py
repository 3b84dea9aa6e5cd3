# Model-written. Expected: gamma-ignored, stale-actions
# No gamma, and the actions are greedy for the V before the last sweep.
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    V, Q = np.zeros(len(R)), R
    for _ in range(max_sweeps):
        Q = R + P.dot(V)
        V, previous = Q.max(axis=1), V
        if np.allclose(V, previous, rtol=0, atol=tol):
            break
    return V, Q.argmax(axis=1)
