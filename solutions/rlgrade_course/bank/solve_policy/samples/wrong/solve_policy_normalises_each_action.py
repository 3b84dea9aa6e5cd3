# Model-written. Expected: termination-renormalised
# Scales each non-empty row of P to sum to 1.
import numpy as np


def solve_policy(P, R, policy, gamma):
    mass = P.sum(axis=2, keepdims=True)
    P = np.divide(P, mass, out=np.zeros_like(P), where=mass > 0)
    A = np.eye(len(P)) - gamma * (policy[..., None] * P).sum(axis=1)
    return np.linalg.solve(A, (policy * R).sum(axis=1))
