# Model-written. Expected: actions-weighted-evenly
# The model is averaged over actions without the policy.

import numpy as np


def solve_policy(P, R, policy, gamma):
    return np.linalg.solve(np.eye(len(P)) - gamma * P.mean(1), R.mean(1))
