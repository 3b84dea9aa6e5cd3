# Model-written. Expected: unlisted
# The stable flag is overwritten for each state, so only the last one counts.
import numpy as np


def policy_iteration(P, R, gamma):
    S = len(R)
    pi = np.zeros(S, dtype=int)

    def value():
        return np.linalg.solve(np.eye(S) - gamma * P[np.arange(S), pi], R[np.arange(S), pi])

    stable = False
    while not stable:
        V = value()
        for s in range(S):
            q = R[s] + gamma * P[s] @ V
            stable = q.max() - q[pi[s]] <= 1e-9
            if q.max() - q[pi[s]] > 1e-9:
                pi[s] = q.argmax()
    return value(), pi
