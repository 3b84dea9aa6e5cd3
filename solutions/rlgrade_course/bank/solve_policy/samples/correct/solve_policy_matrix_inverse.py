# Model-written. Expected: correct
import numpy as np


def solve_policy(P, R, policy, gamma):
    n, m = policy.shape
    M = np.identity(n)
    b = np.zeros((n, 1))
    for s in range(n):
        for a in range(m):
            M[s, :] -= gamma * policy[s, a] * P[s, a, :]
            b[s, 0] += policy[s, a] * R[s, a]
    print("condition number:", np.linalg.cond(M))
    return (np.linalg.inv(M) @ b).flatten()
