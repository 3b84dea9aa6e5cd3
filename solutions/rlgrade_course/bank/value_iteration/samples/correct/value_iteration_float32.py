# Model-written. Expected: correct
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    T = np.float32(gamma) * P.astype(np.float32)
    r = R.astype(np.float32)
    V = np.zeros(len(r), np.float32)
    for _ in range(max_sweeps):
        last = V
        V = np.amax(r + T @ last, axis=-1)
        if abs(V - last).max() < tol:
            break
    return V, np.argmax(r + T @ V, axis=-1).astype(np.int32)
