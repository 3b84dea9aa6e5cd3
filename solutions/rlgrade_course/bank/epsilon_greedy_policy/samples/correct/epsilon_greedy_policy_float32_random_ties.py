# Model-written. Expected: correct
# float32, with ties broken at random.

import numpy as np


def epsilon_greedy_policy(q, epsilon):
    policy = np.full(q.shape, epsilon / q.shape[1], np.float32)
    for s, row in enumerate(q.astype(np.float32)):
        policy[s, np.random.choice(np.flatnonzero(row == row.max()))] += 1 - epsilon
    return policy
