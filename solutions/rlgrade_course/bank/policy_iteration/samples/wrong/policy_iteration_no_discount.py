# Model-written. Expected: gamma-ignored
# Neither evaluation nor improvement discounts.
import numpy as np


def policy_iteration(P, R, gamma):
    rows = np.arange(len(P))
    pi = np.zeros_like(rows)
    for _ in range(30):
        V = np.zeros(len(P))
        for _ in range(3000):
            V, old = R[rows, pi] + P[rows, pi] @ V, V
            if np.abs(V - old).max() < 1e-11:
                break
        Q = R + P @ V
        gain = Q.max(axis=1) - Q[rows, pi]
        if gain.max() <= 1e-9:
            break
        pi = np.where(gain > 1e-9, Q.argmax(axis=1), pi)
    return V, pi
