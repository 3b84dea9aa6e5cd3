# Model-written. Expected: traces-not-reset
# The traces are made once.
import itertools

import numpy as np


def td_lambda(episodes, v0, gamma, alpha, lam):
    e = np.zeros_like(v0)
    for s, _, r, j in itertools.chain(*episodes):
        e *= gamma * lam
        e[s] += 1
        v0 += alpha * e * (r - v0[s] + (0 if j is None else gamma * v0[j]))
    return v0
