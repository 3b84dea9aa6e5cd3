# Model-written. Expected: gamma-ignored, in-place-sweep
# No discount, and values are overwritten during the sweep.

import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    V = [0.0] * len(R)
    for _ in range(max_sweeps):
        delta = 0
        for s, probs in enumerate(policy):
            x = sum(p * (R[s, a] + np.dot(P[s, a], V)) for a, p in enumerate(probs))
            delta, V[s] = max(delta, abs(x - V[s])), x
        if delta < tol:
            break
    return V
