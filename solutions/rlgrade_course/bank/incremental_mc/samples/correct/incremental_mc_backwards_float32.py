# Model-written. Expected: correct
import collections

import numpy as np


def incremental_mc(episodes, v0, gamma, alpha):
    V = v0.astype("float32")
    N = collections.Counter()
    for ep in episodes:
        G = np.float32(0)
        for s, a, r, s2 in ep[::-1]:
            G = np.float32(r + gamma * G)
            N[s] += 1
            V[s] += (1 / N[s] if alpha is None else alpha) * (G - V[s])
    return V
