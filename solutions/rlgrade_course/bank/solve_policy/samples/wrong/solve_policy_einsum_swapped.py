# Model-written. Expected: transition-transposed
# The einsum puts the next state first.
import numpy as np


def solve_policy(P, R, policy, gamma):
    T = np.einsum("sa,sat->ts", policy, P)
    return np.linalg.solve(np.eye(T.shape[0]) - gamma * T, (policy * R).sum(1))
