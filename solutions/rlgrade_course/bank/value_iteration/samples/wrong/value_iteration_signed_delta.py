# Model-written. Expected: signed-change
# delta is the largest old - new, so rising values look converged.
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    states = range(len(P))
    V = [0.0] * len(P)
    for _ in range(max_sweeps):
        old, delta = list(V), 0
        for s in states:
            V[s] = max(r + gamma * np.dot(p, old) for r, p in zip(R[s], P[s]))
            delta = max(delta, old[s] - V[s])
        if delta < tol:
            break
    return V, [int(np.argmax(R[s] + gamma * P[s] @ V)) for s in states]
