# Model-written. Expected: terminal-reward-lost
# The reward is weighted by P, so the part earned on terminating is lost.
import itertools

import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    S, A = R.shape
    V = np.zeros(S)
    for _ in range(max_sweeps):
        new = np.zeros(S)
        for s, a, t in itertools.product(range(S), range(A), range(S)):
            new[s] += policy[s, a] * P[s, a, t] * (R[s, a] + gamma * V[t])
        delta = np.abs(new - V).max()
        V = new
        if delta < tol:
            break
    return V
