# Model-written. Expected: correct
import numpy as np


def solve_policy(P, R, policy, gamma):
    P_pi = np.einsum("ij,ijk->ik", policy, P)
    R_pi = np.einsum("ij,ij->i", policy, R)
    return np.linalg.solve(np.eye(len(R_pi)) - gamma * P_pi, R_pi)
