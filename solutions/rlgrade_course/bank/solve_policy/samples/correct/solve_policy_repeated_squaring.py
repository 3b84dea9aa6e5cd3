# Model-written. Expected: correct
import numpy as np


def solve_policy(P, R, policy, gamma):
    M = gamma * np.matmul(policy[:, None, :], P)[:, 0, :]
    v = np.sum(R * policy, axis=-1)
    for _ in range(40):
        v = v + M @ v
        M = M @ M
    return {s: float(x) for s, x in enumerate(v) if x != 0}
