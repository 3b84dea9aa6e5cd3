# Model-written. Expected: batch-mean-not-sum
# A state's increments are averaged over its visits.
import collections

import numpy as np


def offline_lambda(episodes, v0, gamma, alpha, lam):
    for ep in episodes:
        errors, g = collections.defaultdict(list), 0
        for s, _, r, j in reversed(ep):
            g = r if j is None else r + gamma * (lam * g + (1 - lam) * v0[j])
            errors[s].append(g - v0[s])
        for s in errors:
            v0[s] += alpha * np.mean(errors[s])
    return v0
