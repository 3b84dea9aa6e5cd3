# Model-written. Expected: transition-transposed
# Multiplies by the inverse from the wrong side.
import numpy as np


def solve_policy(P, R, policy, gamma):
    n = len(policy)
    T = np.vstack([policy[s] @ P[s] for s in range(n)])
    r = np.diag(policy @ R.T)
    occupancy = np.linalg.inv(np.identity(n) - gamma * T)
    return r.dot(occupancy)
