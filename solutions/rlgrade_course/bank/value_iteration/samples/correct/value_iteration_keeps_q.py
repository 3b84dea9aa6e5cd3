# Model-written. Expected: correct

import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    Q, V = R.copy(), np.zeros(len(R))
    for _ in range(max_sweeps):
        change = Q.max(1) - V
        V = Q.max(1)
        Q = R + gamma * np.tensordot(P, V, 1)
        if np.linalg.norm(change, np.inf) < tol:
            break
    return [V.astype("f4"), {s: int(np.argsort(q)[-1]) for s, q in enumerate(Q)}]
