# Model-written. Expected: transition-transposed
# Multiplies v by P from the left, as for a state distribution.
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    chain = sum(policy[:, [a]] * P[:, a] for a in range(R.shape[1]))
    reward = (policy * R).sum(1)
    v = 0 * reward
    k, err = 0, np.inf
    while k < max_sweeps and err >= tol:
        w = reward + gamma * (v @ chain)
        err, v, k = np.abs(w - v).max(), w, k + 1
    return v
