# Model-written. Expected: in-place-sweep
# V = new_V joins the two buffers, so sweeps after the first are in place.
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    S = P.shape[0]
    V, new_V = np.zeros(S), np.zeros(S)
    for _ in range(max_sweeps):
        delta = 0.0
        for s in range(S):
            target = max(R[s] + gamma * P[s].dot(V))
            delta = max(delta, abs(target - V[s]))
            new_V[s] = target
        V = new_V
        if delta < tol:
            break
    return V, (R + gamma * P.dot(V)).argmax(1)
