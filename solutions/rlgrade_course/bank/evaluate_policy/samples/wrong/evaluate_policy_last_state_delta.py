# Model-written. Expected: last-change-only
# Only the last state's change decides when to stop.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    V = np.zeros(len(P))
    for _ in range(max_sweeps):
        old = np.copy(V)
        for s in range(len(P)):
            V[s] = policy[s].dot(R[s] + gamma * P[s].dot(old))
            delta = abs(V[s] - old[s])
        if delta < tol:
            break
    return V
