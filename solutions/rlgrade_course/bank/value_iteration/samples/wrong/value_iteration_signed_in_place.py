# Model-written. Expected: in-place-sweep, signed-change
# One array is used, and the change has no abs.

import numpy as np


def value_iteration(P, R, gamma, max_sweeps, tol):
    V = [0] * len(P)

    def q(s):
        return R[s] + gamma * P[s].dot(V)

    for _ in range(max_sweeps):
        before = np.array(V)
        for s in range(len(V)):
            V[s] = q(s).max()
        if max(V - before) < tol:
            break
    return V, [q(s).argmax() for s in range(len(V))]
