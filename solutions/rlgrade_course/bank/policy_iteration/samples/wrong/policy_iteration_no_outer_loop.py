# Model-written. Expected: one-improvement
# Evaluates, improves once and evaluates again.
import numpy as np


def value_of(P, R, actions, gamma):
    s = np.arange(len(actions))
    return np.linalg.solve(np.eye(len(s)) - gamma * P[s, actions], R[s, actions])


def policy_iteration(P, R, gamma):
    actions = np.zeros(len(P), dtype=int)
    V = value_of(P, R, actions, gamma)
    actions = np.argmax(R + gamma * P @ V, axis=1)
    return value_of(P, R, actions, gamma), actions
