# Model-written. Expected: batch-online-updates
# The frozen table is a view of V, so it changes within the episode.

import numpy as np


def offline_lambda(episodes, v0, gamma, alpha, lam):
    for ep in episodes:
        frozen, e = v0[:], np.zeros(len(v0))
        for s, _, r, j in ep:
            e *= gamma * lam
            e[s] += 1
            v0 += alpha * e * (r - frozen[s] + (0 if j is None else gamma * frozen[j]))
    return v0
