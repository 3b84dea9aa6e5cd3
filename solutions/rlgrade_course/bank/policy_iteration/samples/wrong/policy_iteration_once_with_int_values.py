# Model-written. Expected: one-improvement, integer-array
# The stable flag is never cleared, and V is stored in an int array.
import numpy as np


def policy_iteration(P, R, gamma):
    n = len(P)
    pi = np.array([0] * n)
    V = np.array([0] * n)
    for _ in range(100):
        V[:] = np.linalg.solve(np.eye(n) - gamma * P[range(n), pi], R[range(n), pi])
        stable = True
        for s in range(n):
            q = R[s] + gamma * P[s] @ V
            if q.max() > q[pi[s]] + 1e-9:
                pi[s] = q.argmax()
        if stable:
            break
    V[:] = np.linalg.solve(np.eye(n) - gamma * P[range(n), pi], R[range(n), pi])
    return V, pi
