# Model-written. Expected: correct
import numpy as np


def policy_iteration(P, R, gamma):
    idx = np.arange(len(R))
    pi = np.zeros(len(R), dtype=int)
    while True:
        V = np.linalg.solve(np.eye(len(R)) - gamma * P[idx, pi], R[idx, pi])
        Q = R + gamma * P @ V
        better = Q.max(axis=1) > Q[idx, pi] + 1e-9
        if not better.any():
            return V, pi
        pi[better] = Q.argmax(axis=1)[better]
