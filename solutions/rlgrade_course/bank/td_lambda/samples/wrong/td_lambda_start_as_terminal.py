# Model-written. Expected: terminal-bootstrap
# None is replaced by state 0, whose value is then read.

import numpy as np


def td_lambda(episodes, v0, gamma, alpha, lam):
    for ep in episodes:
        z = 0 * v0
        for s, _, r, j in ep:
            z = gamma * lam * z + (np.arange(len(z)) == s)
            v0 = v0 + alpha * (r + gamma * v0[j or 0] - v0[s]) * z
    return v0
