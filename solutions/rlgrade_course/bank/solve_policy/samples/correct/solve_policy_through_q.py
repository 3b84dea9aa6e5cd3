# Model-written. Expected: correct

import numpy as np


def solve_policy(P, R, policy, gamma):
    M = (P[..., None] * policy).reshape(R.size, R.size)
    q = np.linalg.solve(np.eye(R.size) - gamma * M, R.ravel()).reshape(R.shape)
    return np.append((q * policy).sum(1), 0)
