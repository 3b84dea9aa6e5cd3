# Model-written. Expected: transition-transposed
# The einsum sums over the first axis of P.
import numpy as np


def backup(P, R, V, gamma):
    return R + gamma * np.einsum("tas,t->sa", P, V)


def value_iteration(P, R, gamma, max_sweeps, tol):
    V = np.zeros(R.shape[0])
    for _ in range(max_sweeps):
        U = backup(P, R, V, gamma).max(axis=1)
        stop = np.linalg.norm(U - V, ord=np.inf) < tol
        V = U
        if stop:
            break
    return V, backup(P, R, V, gamma).argmax(axis=1)
