# Model-written. Expected: unlisted
# Transitions are weighted by the policy, but rewards are averaged evenly.

import numpy as np


def solve_policy(P, R, policy, gamma):
    M = np.array([w @ p for w, p in zip(policy, P)])
    return np.linalg.solve(np.eye(len(M)) - gamma * M, R.mean(axis=1))
