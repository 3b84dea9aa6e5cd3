# Model-written. Expected: discount-off-by-one
# Both steps discount the immediate reward.

import numpy as np


def policy_iteration(P, R, gamma):
    i, pi = np.arange(len(R)), np.zeros(len(R), int)
    for _ in range(200):
        v = np.linalg.solve(np.eye(len(R)) - gamma * P[i, pi], gamma * R[i, pi])
        q = gamma * (R + P @ v)
        switch = q.max(1) > q[i, pi] + 1e-9
        if not switch.any():
            break
        pi[switch] = q.argmax(1)[switch]
    return v, pi
