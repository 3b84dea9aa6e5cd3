# Model-written. Expected: correct
import math
import random

import numpy as np


def policy_iteration(P, R, gamma):
    Q = np.zeros_like(R)
    gap = math.inf
    while gap > 1e-11:
        new = R + gamma * P @ Q.max(axis=1)
        gap = np.abs(new - Q).max()
        Q = new
    best = [random.choice([a for a, x in enumerate(row) if x == max(row)]) for row in Q]
    return Q.max(axis=1).astype(np.float32), best
