# Model-written. Expected: terminal-bootstrap
# Termination leads back to state 0.
import numpy as np


def solve_policy(P, R, policy, gamma):
    T = (P * policy.reshape(*policy.shape, 1)).sum(axis=1)
    T[:, 0] += 1.0 - T.sum(axis=1)
    v = np.linalg.solve(np.eye(len(T)) - gamma * T, (R * policy).sum(axis=1))
    return dict(enumerate(v))
