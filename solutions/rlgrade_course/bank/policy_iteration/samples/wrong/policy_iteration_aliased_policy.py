# Model-written. Expected: one-improvement
# old is the policy itself, so the loop ends after one improvement.

import numpy as np


def value(P, R, gamma, pi):
    i = np.arange(len(R))
    return np.linalg.solve(np.eye(len(R)) - gamma * P[i, pi], R[i, pi])


def policy_iteration(P, R, gamma):
    pi = [0] * len(R)
    while True:
        old = pi
        for s, q in enumerate(R + gamma * P @ value(P, R, gamma, pi)):
            if q.max() > q[pi[s]] + 1e-9:
                pi[s] = int(q.argmax())
        if old == pi:
            return value(P, R, gamma, pi), pi
