# Model-written. Expected: in-place-sweep
# Later states see this sweep's values.

import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    V = np.zeros(len(P))
    for _ in range(max_sweeps):
        old = V.copy()
        for s in range(len(P)):
            V[s] = policy[s] @ (R[s] + gamma * P[s] @ V)
        if abs(V - old).max() < tol:
            break
    return V
