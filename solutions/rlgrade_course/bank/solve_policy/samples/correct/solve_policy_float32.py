# Model-written. Expected: correct
import numpy as np


def solve_policy(P, R, policy, gamma):
    pi = policy.astype("float32")
    T = (pi[:, :, None] * P.astype("float32")).sum(1)
    r = (pi * R.astype("float32")).sum(1)
    return np.linalg.solve(np.eye(len(r), dtype="float32") - np.float32(gamma) * T, r)
