# Model-written. Expected: greedy-not-sampled
# Follows only the policy's likeliest action.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    V = [0.0 for _ in R]
    for _ in range(max_sweeps):
        new = []
        for s in range(len(R)):
            a = np.argmax(policy[s])
            new.append(R[s, a] + gamma * np.dot(P[s, a], V))
        delta = max(abs(x - y) for x, y in zip(new, V))
        V = new
        if delta < tol:
            break
    return V
