# Model-written. Expected: correct
# The result is a column.
import numpy as np


def solve_policy(P, R, policy, gamma):
    rewards = (policy * R).sum(axis=1, keepdims=True)
    return np.linalg.inv(np.eye(len(R)) - gamma * np.einsum("sa,sat->st", policy, P)) @ rewards
