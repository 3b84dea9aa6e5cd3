# Model-written. Expected: current-state-only
# Only the visited state is updated.

import numpy as np


def td_lambda(episodes, v0, gamma, alpha, lam):
    V = dict(enumerate(v0))
    for ep in episodes:
        z = np.zeros(len(V))
        for s, _, r, j in ep:
            z = gamma * lam * z
            z[s] += 1
            V[s] += alpha * z[s] * (r + gamma * V.get(j, 0) - V[s])
    return V
