# Model-written. Expected: single-sweep
# The return is indented into the loop.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    V = {s: 0.0 for s in range(len(P))}
    for sweep in range(max_sweeps):
        old = np.array(list(V.values()))
        for s in V:
            V[s] = sum(policy[s] * (R[s] + gamma * P[s] @ old))
        if max(abs(V[s] - old[s]) for s in V) < tol:
            return V
        return V
