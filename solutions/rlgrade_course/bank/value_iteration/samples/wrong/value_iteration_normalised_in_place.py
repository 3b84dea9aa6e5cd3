# Model-written. Expected: termination-renormalised, in-place-sweep
# Scales the rows of P to 1 and sweeps with a single table.
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    P = P / np.maximum(P.sum(axis=-1, keepdims=True), 1e-12)
    V = np.zeros(len(P))
    for _ in range(max_sweeps):
        start = V.copy()
        for s, (rows, rewards) in enumerate(zip(P, R)):
            V[s] = (rewards + gamma * rows @ V).max()
        if np.abs(V - start).max() < tol:
            break
    return V, (R + gamma * P @ V).argmax(axis=1)
