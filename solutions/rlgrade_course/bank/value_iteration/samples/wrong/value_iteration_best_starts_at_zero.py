# Model-written. Expected: max-starts-too-high
# The running maximum starts at 0, so no value is ever negative.
import numpy as np


def best_action(P, R, V, gamma, s):
    best_q, best_a = 0, 0
    for a in range(R.shape[1]):
        q = R[s, a] + gamma * np.sum(P[s, a] * V)
        if q > best_q:
            best_q, best_a = q, a
    return best_q, best_a


def value_iteration(P, R, gamma, max_sweeps, tol):
    V = np.zeros(len(R))
    for _ in range(max_sweeps):
        new = np.array([best_action(P, R, V, gamma, s)[0] for s in range(len(R))], dtype=float)
        delta = np.abs(new - V).max()
        V = new
        if delta < tol:
            break
    return V, [best_action(P, R, V, gamma, s)[1] for s in range(len(R))]
