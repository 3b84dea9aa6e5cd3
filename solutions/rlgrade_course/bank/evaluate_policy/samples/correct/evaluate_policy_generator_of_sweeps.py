# Model-written. Expected: correct
import itertools

import numpy as np


def iterates(r, T, gamma):
    v = np.zeros(r.size)
    while True:
        w = r + gamma * T @ v
        yield w, abs(w - v).max()
        v = w


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    T = np.array([pi @ rows for pi, rows in zip(policy, P)])
    r = np.array([pi @ row for pi, row in zip(policy, R)])
    v = np.zeros(r.size)
    for v, change in itertools.islice(iterates(r, T, gamma), max_sweeps):
        if change < tol:
            break
    return tuple(v)
