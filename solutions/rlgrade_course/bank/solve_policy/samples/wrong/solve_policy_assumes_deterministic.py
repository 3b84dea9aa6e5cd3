# Model-written. Expected: greedy-not-sampled
# Keeps only the likeliest action in each state.
import numpy as np


def solve_policy(P, R, policy, gamma):
    states = np.arange(len(P))
    chosen = policy.argmax(axis=1)
    T, r = P[states, chosen], R[states, chosen]
    return np.linalg.solve(np.eye(len(P)) - gamma * T, r)
