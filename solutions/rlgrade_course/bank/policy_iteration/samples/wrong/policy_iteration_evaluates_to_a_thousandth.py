# Model-written. Expected: coarse-evaluation
# Each evaluation stops at a change of 0.001.
import numpy as np


def policy_iteration(P, R, gamma):
    states, pi, v = np.arange(len(R)), np.zeros(len(R), int), np.zeros(len(R))
    while True:
        change = np.inf
        while change >= 1e-3:
            new = R[states, pi] + gamma * P[states, pi] @ v
            change, v = np.abs(new - v).max(), new
        q = R + gamma * P @ v
        better = q.max(1) > q[states, pi] + 1e-9
        if not better.any():
            return v, pi
        pi[better] = q.argmax(1)[better]
