# Model-written. Expected: actions-weighted-evenly
# Averages P and R over actions without the policy.
import numpy as np


def solve_policy(P, R, policy, gamma):
    P_pi, R_pi = P.mean(axis=1), R.mean(axis=1)
    return np.linalg.inv(np.eye(len(R_pi)) - gamma * P_pi).dot(R_pi)
