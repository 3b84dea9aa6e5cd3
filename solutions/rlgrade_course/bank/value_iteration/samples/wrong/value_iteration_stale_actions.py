# Model-written. Expected: stale-actions
# The actions are greedy for the V before the last sweep.
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    n = len(P)
    V, actions = np.zeros(n), np.zeros(n, dtype=int)
    for _ in range(max_sweeps):
        old = V.copy()
        for s in range(n):
            q = R[s] + gamma * P[s] @ old
            actions[s] = np.argmax(q)
            V[s] = q[actions[s]]
        if np.abs(V - old).max() < tol:
            break
    return V, actions
