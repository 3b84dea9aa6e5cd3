# Model-written. Expected: signed-change
# Stops as soon as no value rises.
import numpy as np


def solve_policy(P, R, policy, gamma):
    V = np.zeros(len(R))
    while True:
        new = (policy * (R + gamma * P @ V)).sum(axis=1)
        if (new - V).max() < 1e-10:
            return new
        V = new
