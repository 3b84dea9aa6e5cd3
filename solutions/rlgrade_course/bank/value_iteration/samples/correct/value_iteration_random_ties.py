# Model-written. Expected: correct
import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    V = np.zeros(len(P))
    Q = R.copy()
    for sweep in range(max_sweeps):
        residual = np.abs(Q.max(1) - V).max()
        V = Q.max(1)
        Q = R + gamma * np.einsum("san,n->sa", P, V)
        if residual < tol:
            break
    actions = [np.random.choice(np.flatnonzero(row >= row.max() - 1e-9)) for row in Q]
    return V, np.array(actions)
