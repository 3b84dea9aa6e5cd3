# Model-written. Expected: transition-transposed
# The einsum output has its axes swapped.

import numpy as np


def solve_policy(P, R, policy, gamma):
    return np.linalg.solve(
        np.eye(len(R)) - gamma * np.einsum("ia,iaj->ji", policy, P), (policy * R).sum(1)
    )
