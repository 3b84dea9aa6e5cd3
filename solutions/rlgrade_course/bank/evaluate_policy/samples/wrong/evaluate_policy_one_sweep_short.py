# Model-written. Expected: sweeps-off-by-one
# Counts from 1, so runs max_sweeps - 1 sweeps.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    V = np.zeros(len(R))
    sweep = 1
    while sweep < max_sweeps:
        V_prev, V = V, (policy * (R + gamma * (P * V).sum(-1))).sum(-1)
        if max(abs(V - V_prev)) < tol:
            break
        sweep += 1
    return V
