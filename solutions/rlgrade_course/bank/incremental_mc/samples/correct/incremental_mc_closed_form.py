# Model-written. Expected: correct

import numpy as np


def incremental_mc(episodes, v0, gamma, alpha):
    seen = [[] for _ in v0]
    for ep in episodes:
        for t in range(len(ep)):
            seen[ep[t].state].append(sum(gamma**k * x.reward for k, x in enumerate(ep[t:])))
    for s, gs in enumerate(seen):
        if gs and alpha is None:
            v0[s] = np.mean(gs)
        elif gs:
            v0[s] = (1 - alpha) ** len(gs) * v0[s] + alpha * np.polyval(gs, 1 - alpha)
    return v0
