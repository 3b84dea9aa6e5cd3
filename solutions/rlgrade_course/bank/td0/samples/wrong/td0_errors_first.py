# Model-written. Expected: td-frozen-values
# All of an episode's errors are computed before any is applied.

import numpy as np


def td0(episodes, v0, gamma, alpha):
    n = np.zeros(v0.size)
    for ep in episodes:
        errors = [(s, r - v0[s] + (0 if j is None else gamma * v0[j])) for s, _, r, j in ep]
        for s, d in errors:
            n[s] += 1
            v0[s] += d / n[s] if alpha is None else alpha * d
    return v0
