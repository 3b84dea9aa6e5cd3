# Model-written. Expected: correct
import numpy as np


def solve_policy(P, R, policy, gamma):
    S, A = R.shape
    pair_to_pair = (P[:, :, :, None] * policy[None, None]).reshape(S * A, S * A)
    q, *_ = np.linalg.lstsq(np.eye(S * A) - gamma * pair_to_pair, R.ravel(), rcond=None)
    return np.append((q.reshape(S, A) * policy).sum(axis=1), 0.0)
