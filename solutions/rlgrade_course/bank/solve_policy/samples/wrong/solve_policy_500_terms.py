# Model-written. Expected: unlisted
# The series is cut off after 500 terms.
import numpy as np


def solve_policy(P, R, policy, gamma):
    moves, term = gamma * np.einsum("sa,sat->st", policy, P), (policy * R).sum(1)
    total = 0
    for _ in range(500):
        total, term = total + term, moves @ term
    return total
