# Model-written. Expected: unlisted
# Writes 1 - gamma P where I - gamma P is meant.
import numpy as np


def solve_policy(P, R, policy, gamma):
    P_pi = np.einsum("sa,sap->sp", policy, P)
    return np.linalg.lstsq(1 - gamma * P_pi, np.sum(policy * R, 1), rcond=None)[0]
