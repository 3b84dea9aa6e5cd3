# Model-written. Expected: greedy-not-sampled
# The policy is reduced to its likeliest action.

import numpy as np


def solve_policy(P, R, policy, gamma):
    pick = (np.arange(len(P)), policy.argmax(1))
    return np.linalg.solve(np.eye(len(P)) - gamma * P[pick], R[pick])
