# Model-written. Expected: termination-renormalised
# Rows of P are scaled to sum to 1.

import numpy as np


def solve_policy(P, R, policy, gamma):
    mass = P.sum(2, keepdims=True)
    P = P / np.where(mass > 0, mass, 1)
    A = np.identity(len(P)) - gamma * (policy[..., None] * P).sum(1)
    return np.linalg.inv(A) @ (policy * R).sum(1)
