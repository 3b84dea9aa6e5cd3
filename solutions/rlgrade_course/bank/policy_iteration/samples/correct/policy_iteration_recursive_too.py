# Model-written. Expected: correct

import numpy as np


def improve(P, R, gamma, pi):
    i = np.arange(len(pi))
    v = np.linalg.inv(np.eye(len(pi)) - gamma * P[i, pi]) @ R[i, pi]
    q = R + gamma * P @ v
    better = q.max(1) - q[i, pi] > 1e-9
    if better.any():
        return improve(P, R, gamma, np.where(better, q.argmax(1), pi))
    return dict(enumerate(v)), tuple(pi)


def policy_iteration(P, R, gamma):
    return improve(P, R, gamma, np.zeros(len(R), int))
