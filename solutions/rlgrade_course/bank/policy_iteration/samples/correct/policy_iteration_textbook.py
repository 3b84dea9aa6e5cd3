# Model-written. Expected: correct

import numpy as np


def policy_iteration(P, R, gamma):
    S = len(R)
    pi, V, stable = [0] * S, np.zeros(S), False
    while not stable:
        delta = 1
        while delta > 1e-11:
            delta = 0
            for s in range(S):
                old = V[s]
                V[s] = R[s, pi[s]] + gamma * P[s, pi[s]] @ V
                delta = max(delta, abs(old - V[s]))
        stable = True
        for s in range(S):
            q = R[s] + gamma * P[s] @ V
            if q.max() > q[pi[s]] + 1e-9:
                pi[s], stable = int(q.argmax()), False
    return V, pi
