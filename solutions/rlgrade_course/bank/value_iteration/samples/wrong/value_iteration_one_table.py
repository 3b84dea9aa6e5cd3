# Model-written. Expected: in-place-sweep
# Each backup is written straight into V.
import numpy as np


def one_step(P, R, V, gamma, s):
    return R[s] + gamma * P[s] @ V


def value_iteration(P, R, gamma, max_sweeps, tol):
    V = np.zeros(len(R))
    for _ in range(max_sweeps):
        delta = 0
        for s in range(len(R)):
            best = np.max(one_step(P, R, V, gamma, s))
            delta = max(delta, np.abs(best - V[s]))
            V[s] = best
        if delta < tol:
            break
    return V, [np.argmax(one_step(P, R, V, gamma, s)) for s in range(len(R))]
