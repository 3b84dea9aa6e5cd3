# Model-written. Expected: values-not-returned
# The V that is returned is never assigned to.
import numpy as np


def policy_iteration(P, R, gamma):
    rows, V = np.arange(len(P)), np.zeros(len(P))
    actions = np.zeros_like(rows)
    while True:
        values = np.linalg.solve(np.eye(len(P)) - gamma * P[rows, actions], R[rows, actions])
        q = R + gamma * P @ values
        gains = q.max(axis=1) > q[rows, actions] + 1e-9
        if not gains.any():
            return V, actions
        actions = np.where(gains, q.argmax(axis=1), actions)
