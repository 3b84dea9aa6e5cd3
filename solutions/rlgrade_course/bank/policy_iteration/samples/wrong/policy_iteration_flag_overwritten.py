# Model-written. Expected: stops-before-stable
# Only the last state decides whether the policy is stable.

import numpy as np


def policy_iteration(P, R, gamma):
    n = len(R)
    pi, stable = [0] * n, False
    while not stable:
        V = np.linalg.solve(np.eye(n) - gamma * P[range(n), pi], R[range(n), pi])
        for s, q in enumerate(R + gamma * P @ V):
            stable = q.max() <= q[pi[s]] + 1e-9
            if not stable:
                pi[s] = q.argmax()
    return V, pi
