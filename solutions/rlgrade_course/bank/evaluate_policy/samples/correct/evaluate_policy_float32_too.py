# Model-written. Expected: correct

import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    P, R, policy = (x.astype("f4") for x in (P, R, policy))
    v, k, gap = np.zeros(len(P), "f4"), 0, np.inf
    while k < max_sweeps and gap >= tol:
        new = (policy * (R + np.float32(gamma) * P.dot(v))).sum(-1)
        v, k, gap = new, k + 1, abs(new - v).max()
    return v
