# Model-written. Expected: gamma-ignored, in-place-sweep
# No gamma, and the old table is only an alias of the new one.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    V = [0.0] * len(P)
    for _ in range(max_sweeps):
        old = V
        changes = []
        for s in range(len(P)):
            x = sum(w * (R[s][a] + np.dot(P[s][a], old)) for a, w in enumerate(policy[s]))
            changes.append(abs(x - V[s]))
            V[s] = x
        if max(changes) < tol:
            break
    return V
