# Model-written. Expected: terminal-bootstrap, discount-off-by-one
# Termination becomes staying put, and rewards are discounted too.
import numpy as np


def policy_iteration(P, R, gamma):
    i = np.arange(len(P))
    P[i, :, i] += 1 - P.sum(axis=2)
    P, R = gamma * P, gamma * R
    a = np.zeros(len(P), dtype=int)
    while True:
        v = np.linalg.solve(np.eye(len(P)) - P[i, a], R[i, a])
        q = R + P @ v
        b = np.where(q.max(1) - q[i, a] > 1e-9, q.argmax(1), a)
        if np.array_equal(a, b):
            return v, a
        a = b
