# Model-written. Expected: actions-weighted-evenly, transition-transposed
# Gives every action weight 1/A and fills the matrix by columns.
import numpy as np


def solve_policy(P, R, policy, gamma):
    S, A = R.shape
    M, b = np.eye(S), np.zeros(S)
    for s in range(S):
        for a in range(A):
            b[s] += R[s, a] / A
            for t in range(S):
                M[t, s] -= gamma * P[s, a, t] / A
    return np.linalg.solve(M, b)
