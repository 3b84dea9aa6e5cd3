# Model-written. Expected: discount-off-by-one, signed-change
# Discounts the reward too, and tests the change without abs.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    V = np.zeros(R.shape[0])
    for _ in range(max_sweeps):
        step = (policy * gamma * (R + P @ V)).sum(axis=1) - V
        V += step
        if step.max() < tol:
            break
    return V
