# Model-written. Expected: correct
import numpy as np


def evaluate_policy(P, R, policy, gamma, max_sweeps, tol):
    # Sweep k adds the expected discounted reward of step k.
    P *= policy[..., np.newaxis]
    R *= policy
    chain, term = P.sum(1), R.sum(1)
    value = np.zeros(len(term))
    for _ in range(max_sweeps):
        value += term
        if max(abs(term)) < tol:
            break
        term = gamma * chain @ term
    return value
