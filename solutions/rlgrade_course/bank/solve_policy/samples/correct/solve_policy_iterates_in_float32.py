# Model-written. Expected: correct
# It iterates in float32 until the change is below 1e-6.
import numpy as np


def solve_policy(P, R, policy, gamma):
    moves = np.float32(gamma * np.einsum("sa,sat->st", policy, P))
    rewards = np.float32((policy * R).sum(1))
    v = np.zeros_like(rewards)
    for _ in range(10_000):
        old, v = v, rewards + moves @ v
        if np.abs(v - old).max() < 1e-6:
            break
    return v
