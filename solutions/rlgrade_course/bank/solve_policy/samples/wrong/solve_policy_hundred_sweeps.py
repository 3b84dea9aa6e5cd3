# Model-written. Expected: coarse-evaluation
# A fixed 100 sweeps falls short when gamma is near 1 and episodes are long.
import numpy as np


def solve_policy(P, R, policy, gamma):
    V = np.zeros(P.shape[0])
    for _ in range(100):
        V = np.sum(policy * (R + gamma * np.dot(P, V)), axis=1)
    return V
