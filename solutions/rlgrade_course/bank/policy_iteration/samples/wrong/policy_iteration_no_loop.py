# Model-written. Expected: one-improvement
# There is one improvement and no loop.

import numpy as np


def policy_iteration(P, R, gamma):
    eye, rows = np.eye(len(R)), range(len(R))
    v = np.linalg.solve(eye - gamma * P[:, 0], R[:, 0])
    actions = (R + gamma * P @ v).argmax(1)
    return np.linalg.solve(eye - gamma * P[rows, actions], R[rows, actions]), actions
