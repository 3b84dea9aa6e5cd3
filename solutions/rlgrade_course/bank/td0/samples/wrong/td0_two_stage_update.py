# Model-written. Expected: unlisted
# V(s) is shrunk before the target is read, which matters on self-loops.

import numpy as np


def td0(episodes, v0, gamma, alpha):
    N = np.zeros(len(v0))
    for ep in episodes:
        for s, _, r, j in ep:
            N[s] += 1
            a = 1 / N[s] if alpha is None else alpha
            v0[s] *= 1 - a
            v0[s] += a * (r if j is None else r + gamma * v0[j])
    return v0
