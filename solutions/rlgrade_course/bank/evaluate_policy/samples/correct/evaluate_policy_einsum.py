# Model-written. Expected: correct
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    V = np.zeros(len(P))
    for _ in range(max_sweeps):
        new = np.einsum("sa,sa->s", policy, R) + gamma * np.einsum("sa,sat,t->s", policy, P, V)
        change = np.abs(new - V).max()
        V = new
        if change < tol:
            break
    return V
