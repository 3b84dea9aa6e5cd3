# Model-written. Expected: unlisted
# It gives up after twenty improvements.
import numpy as np


def policy_iteration(P, R, gamma):
    policy = np.eye(R.shape[1])[[0] * len(R)]
    for _ in range(20):
        moves = np.einsum("sa,sat->st", policy, P)
        v = np.linalg.inv(np.eye(len(R)) - gamma * moves) @ (policy * R).sum(1)
        policy = np.eye(R.shape[1])[np.argmax(R + gamma * P @ v, 1)]
    return v, policy.argmax(1)
