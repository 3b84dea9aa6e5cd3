# Model-written. Expected: correct
import numpy as np


def solve_policy(P, R, policy, gamma):
    V = np.zeros(P.shape[0])
    while True:
        delta = 0.0
        for s in range(P.shape[0]):
            v = V[s]
            V[s] = policy[s] @ (R[s] + gamma * P[s] @ V)
            delta = max(delta, abs(v - V[s]))
        if delta < 1e-9:
            return V
