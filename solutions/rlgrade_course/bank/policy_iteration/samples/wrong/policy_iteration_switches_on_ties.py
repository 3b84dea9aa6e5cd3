# Model-written. Expected: tie-cycling
# Switches to any other action that is as good, so a tie for the best never settles.
import numpy as np


def policy_iteration(P, R, gamma):
    S, A = R.shape
    pi = np.zeros(S, dtype=int)
    changed = True
    while changed:
        V = np.linalg.solve(np.eye(S) - gamma * P[np.arange(S), pi], R[np.arange(S), pi])
        Q = R + gamma * P @ V
        changed = False
        for s in range(S):
            for a in range(A):
                if a != pi[s] and Q[s, a] >= Q[s, pi[s]]:
                    pi[s] = a
                    changed = True
    return V, pi
