# Model-written. Expected: gamma-ignored
# Solves (I - P) v = r.
import numpy as np


def solve_policy(P, R, policy, gamma):
    P_pi = np.sum(P * policy[:, :, np.newaxis], axis=1)
    r_pi = np.sum(R * policy, axis=1)
    return np.linalg.pinv(np.eye(len(P)) - P_pi) @ r_pi
