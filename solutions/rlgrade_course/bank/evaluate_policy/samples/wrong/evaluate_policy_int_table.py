# Model-written. Expected: integer-array
# np.full with the fill value 0 makes an int array.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    n = R.shape[0]
    V = np.full(n, 0)
    for _ in range(max_sweeps):
        prev = V.copy()
        for s in range(n):
            V[s] = np.sum(policy[s] * (R[s] + gamma * P[s] @ prev))
        if np.max(np.abs(V - prev)) < tol:
            break
    return V
