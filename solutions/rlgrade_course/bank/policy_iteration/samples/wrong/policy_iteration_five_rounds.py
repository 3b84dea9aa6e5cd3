# Model-written. Expected: unlisted
# Five rounds are too few for long corridors.

import numpy as np


def policy_iteration(P, R, gamma):
    s, pi = np.arange(len(R)), np.zeros(len(R), int)
    for _ in range(5):
        V = np.linalg.solve(np.eye(len(R)) - gamma * P[s, pi], R[s, pi])
        Q = R + gamma * P @ V
        pi = np.where(Q.max(1) > Q[s, pi] + 1e-9, Q.argmax(1), pi)
    return V, pi
