# Model-written. Expected: in-place-sweep, max-starts-too-high, stale-actions
# One table, a running maximum from 0, and the actions of the last sweep.
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    v, actions = np.zeros(len(P)), [0] * len(P)
    for _ in range(max_sweeps):
        change = 0.0
        for state in range(len(P)):
            best, actions[state] = 0.0, 0
            for action, q in enumerate(R[state] + gamma * P[state] @ v):
                if q > best:
                    best, actions[state] = q, action
            change, v[state] = max(change, abs(best - v[state])), best
        if change < tol:
            break
    return v, actions
