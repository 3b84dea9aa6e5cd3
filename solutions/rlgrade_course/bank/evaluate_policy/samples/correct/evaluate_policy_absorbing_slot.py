# Model-written. Expected: correct
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    S, A = R.shape
    full = np.concatenate([P, 1 - P.sum(axis=2, keepdims=True)], axis=2)
    V = np.zeros(S + 1)
    delta, i = float("inf"), 0
    while delta >= tol and i < max_sweeps:
        V_old = V.copy()
        for s in range(S):
            V[s] = np.dot(policy[s], R[s] + gamma * full[s] @ V_old)
        delta = np.amax(np.absolute(V - V_old))
        i += 1
    return V
