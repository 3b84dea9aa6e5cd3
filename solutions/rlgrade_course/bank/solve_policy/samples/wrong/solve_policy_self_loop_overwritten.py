# Model-written. Expected: unlisted
# Setting the diagonal to 1 erases the chance of staying put.
import numpy as np


def solve_policy(P, R, policy, gamma):
    n = len(R)
    A = np.zeros((n, n))
    for s in range(n):
        A[s] = -gamma * (policy[s] @ P[s])
        A[s, s] = 1
    return np.linalg.solve(A, [policy[s] @ R[s] for s in range(n)])
